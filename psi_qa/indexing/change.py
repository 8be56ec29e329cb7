"""A change to an index: written aside under a lock, and published by one rename."""

import hashlib
import shutil
import uuid
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, count, islice
from pathlib import Path

from filelock import FileLock

from psi_qa.errors import InputError, StoreError
from psi_qa.indexing.build import build
from psi_qa.indexing.intake import Intake, take_in
from psi_qa.indexing.versions import VERSIONS, stamp
from psi_qa.indexing.workers import Workers
from psi_qa.records import Progress, Rule, Skipped, SourceInfo, Term, no_progress
from psi_qa.store.index import Index
from psi_qa.store.manifest import (
    Manifest,
    flush,
    load_manifest,
    publish,
    seal,
    source_folder,
    sweep,
    truth_only,
    verify,
)
from psi_qa.store.truth import document_batches, records

SMALL_BYTES = 4_000_000  # of files, and
SMALL_DOCUMENTS = 1500  # of documents: below these, starting workers costs more than it saves


class Change:
    """The next state of an index. Edit `manifest`, or `take` sources in."""

    def __init__(self, folder: Path, old: Manifest, workers: Workers, progress: Progress) -> None:
        self.old = self.manifest = old
        self._folder, self._workers, self._progress = folder, workers, progress
        self._flusher = workers.enter_context(ThreadPoolExecutor(1))
        self._flushes: list[Future[None]] = []

    def take(self, intakes: Sequence[Intake]) -> tuple[list[SourceInfo], list[str], list[Skipped]]:
        """Read sources in. Returns the new ones, the names of those already held, and the skips."""
        digests = {source.digest for source in self.manifest.sources}
        new, unchanged = [], []
        for intake in intakes:
            if intake.digest in digests:
                unchanged.append(intake.name)
            else:
                new.append(intake)
            digests.add(intake.digest)
        sources: list[SourceInfo] = []
        skipped: list[Skipped] = []
        names = {source.name for source in self.manifest.sources}
        small = len(new) < 2 or sum(intake.size for intake in new) < SMALL_BYTES
        tasks = ((intake, self._folder / "work") for intake in new)
        results = self._workers.map(take_in, tasks, small=small)
        for number, intake in enumerate(new):
            self._progress(f"Reading {intake.name}", number / len(new))
            taken = next(results)
            skipped += taken.skipped
            if taken.source:
                sources.append(replace(taken.source, name=_unused(intake.name, names)))
                self._keep(taken.folder, self._folder / source_folder(intake.digest))
        if new and not sources and not unchanged:
            raise InputError(" ".join(skip.reason for skip in skipped[:5]))
        self.manifest = replace(self.manifest, sources=(*self.manifest.sources, *sources))
        return sources, unchanged, skipped

    def finish(self) -> None:
        """Derive what is missing or stale, and publish."""
        if self.manifest == self.old and self.old.stamp == stamp():
            return
        vocabulary = self._vocabulary()
        findings = self._findings(vocabulary)
        self._progress("Encoding the claims", 0)
        name = f"derived/build-{uuid.uuid4().hex[:16]}"
        manifest = replace(self.manifest, stamp=stamp(), vocabulary=vocabulary, build=name)
        manifest = build(self._folder, manifest, {d: self._folder / f for d, f in findings.items()})
        truths = [source_folder(source.digest) for source in manifest.sources]
        folders = {
            part: self.old.folders.get(part) or seal(self._folder / part)
            for part in (*truths, vocabulary, *findings.values(), name)
        }
        for flushed in self._flushes:
            flushed.result()
        self.manifest = replace(manifest, folders=folders)
        try:
            Index(self._folder, self.manifest)  # numpy may leave a file short without a word
        except (ValueError, EOFError) as error:
            raise OSError("a file came out incomplete") from error
        publish(self._folder, self.manifest)
        self._progress("Done", 1)

    def _keep(self, written: Path, folder: Path) -> None:
        folder.parent.mkdir(exist_ok=True)
        written.rename(folder)
        self._flushes += [self._flusher.submit(flush, path) for path in folder.iterdir()]

    def _vocabulary(self) -> str:
        digests = sorted(s.digest for s in self.manifest.sources if s.terms or s.rules)
        name = _derived("vocabulary", str(VERSIONS["vocabulary"]), *digests)
        if name not in self.old.folders:
            from psi_qa.vocabulary.build import build_vocabulary

            self._progress("Merging the vocabulary", 0)
            truths = [self._folder / source_folder(digest) for digest in digests]
            terms = chain.from_iterable(records(truth, Term) for truth in truths)
            rules = chain.from_iterable(records(truth, Rule) for truth in truths)
            build_vocabulary(terms, rules, self._folder / name)
        return name

    def _findings(self, vocabulary: str) -> dict[str, str]:
        sources = [source for source in self.manifest.sources if source.documents]
        version = str(VERSIONS["extraction"])
        names = {s.digest: _derived("findings", version, vocabulary, s.digest) for s in sources}
        if missing := [s for s in sources if names[s.digest] not in self.old.folders]:
            self._extract(missing, self._folder / vocabulary, names)
        return names

    def _extract(self, sources: list[SourceInfo], vocabulary: Path, names: dict[str, str]) -> None:
        from psi_qa.indexing.findings import Findings, find, save_findings

        truths = [self._folder / source_folder(source.digest) for source in sources]
        sizes = [document_batches(truth) for truth in truths]
        tasks = [
            (vocabulary, t, n) for t, size in zip(truths, sizes, strict=True) for n in range(size)
        ]
        small = len(tasks) < 2 or sum(source.documents for source in sources) < SMALL_DOCUMENTS

        def reported() -> Iterator[Findings]:
            self._progress("Extracting predications", 0)
            for done, findings in enumerate(self._workers.map(find, tasks, small=small), 1):
                self._progress("Extracting predications", done / len(tasks))
                yield findings

        results = reported()
        for source, size in zip(sources, sizes, strict=True):
            save_findings(self._folder / names[source.digest], islice(results, size))


@contextmanager
def changing(
    folder: Path,
    *,
    progress: Progress = no_progress,
    scheduler: str | None = None,
    afresh: bool = False,
) -> Iterator[Change]:
    """Change an index. A second change waits its turn, and a failed one leaves the old state.

    With `afresh`, all derived data is dropped first, whole or not.
    """
    load_manifest(folder)  # nothing is written to a folder that is not an index of ours
    try:
        with FileLock(folder / "lock"):
            old = truth_only(load_manifest(folder)) if afresh else load_manifest(folder)
            verify(folder, old)
            if afresh:
                publish(folder, old)  # if the rest is cut short, the next opening finishes it
            sweep(folder, old)
            try:
                with Workers(scheduler) as workers:
                    change = Change(folder, old, workers, progress)
                    yield change
                    change.finish()
            finally:
                sweep(folder, load_manifest(folder))
    except OSError as error:
        raise _unwritable(folder, error) from error


def create(folder: Path, *, dimension: int | None, base: Path | None, progress: Progress) -> None:
    """Make a new index, empty or as a copy of `base`. It appears whole or not at all."""
    from psi_qa.vectors.psi import DEFAULT_DIMENSION

    aside = folder.with_name(f".{folder.name}.new")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        shutil.rmtree(aside, ignore_errors=True)
        aside.mkdir()
        manifest = Manifest(DEFAULT_DIMENSION)
        if base:
            progress("Copying the starter", 0)
            manifest = load_manifest(base)
            for part in manifest.folders:
                shutil.copytree(base / part, aside / part)
        publish(aside, manifest)
        with changing(aside, progress=progress) as change:
            change.manifest = replace(manifest, dimension=dimension or manifest.dimension)
        aside.replace(folder)
    except OSError as error:
        raise _unwritable(folder, error) from error
    finally:
        shutil.rmtree(aside, ignore_errors=True)


def _unwritable(folder: Path, error: OSError) -> StoreError:
    return StoreError(
        f"Could not write the index at {folder} ({error.strerror or error}). Nothing in it has "
        "changed. Check the free space and the permissions there, and try again."
    )


def _derived(kind: str, *inputs: str) -> str:
    """A derived folder is named for all that it depends on, so a stale one is never reused."""
    return f"derived/{kind}-{hashlib.sha256(' '.join(inputs).encode()).hexdigest()[:16]}"


def _unused(name: str, names: set[str]) -> str:
    """The name, numbered if another source has it. It is added to `names`."""
    free = next(n for n in chain([name], (f"{name} ({i})" for i in count(2))) if n not in names)
    names.add(free)
    return free
