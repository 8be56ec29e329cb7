"""New indexes, and the ready-built bases in the cache that they are copied from."""

import shutil
from dataclasses import replace
from pathlib import Path
from typing import Literal, get_args

from filelock import FileLock

from psi_qa.errors import InputError, StoreError
from psi_qa.indexing.change import SMALL_BYTES, changing, create
from psi_qa.indexing.intake import Intake
from psi_qa.records import Progress
from psi_qa.store.homes import cache
from psi_qa.store.manifest import load_manifest, verify

Base = Literal["starter", "vocabulary", "empty"]
DIMENSIONS = range(100, 10_001)
# Where each step of the starter's build lies on the one progress bar, by its label's first word.
_SHARES = {
    "Reading": (0.1, 0.35),
    "Merging": (0.35, 0.55),
    "Extracting": (0.55, 0.93),
    "Encoding": (0.93, 0.98),
    "Done": (0.98, 0.98),
}


def create_index(
    folder: Path, base: Base, dimension: int | None, progress: Progress, *, exist_ok: bool = False
) -> None:
    """Create an index on a base, which is downloaded and built first if need be."""
    if base not in get_args(Base):
        raise InputError(f'The base is "starter", "vocabulary" or "empty", not "{base}".')
    if dimension is not None and dimension not in DIMENSIONS:
        raise InputError(f"The dimension must be from {DIMENSIONS[0]} to {DIMENSIONS[-1]:,}.")
    if base == "empty":
        _refuse_existing(folder)
        create(folder, dimension=dimension, base=None, progress=progress)
        return
    try:
        cache().mkdir(parents=True, exist_ok=True)
        progress("Preparing the starter", 0)
        with FileLock(cache() / "lock"):  # a second first run waits here for the first
            if not (exist_ok and folder.exists()):
                _refuse_existing(folder)
                built = _built(base, progress)
                create(folder, dimension=dimension, base=built, progress=lambda *_: None)
    except OSError as error:
        raise StoreError(
            f"Could not write to {cache()} ({error.strerror}). Free some space there, or set "
            "PSI_QA_CACHE to another folder."
        ) from error
    progress("Done", 1)


def _refuse_existing(folder: Path) -> None:
    if folder.is_file() or (folder.is_dir() and any(folder.iterdir())):
        raise InputError(f"{folder} already exists. Choose another name, or delete it first.")


def _built(base: Base, progress: Progress) -> Path:
    """The base in the cache, brought up to date with this release's packs."""
    from psi_qa.sources.starter import knowledge_packs, vocabulary_packs
    from psi_qa.sources.wheels import fetch_wheels

    def overall(label: str, share: float) -> None:
        start, end = _SHARES.get(label.split()[0], (0, 0.1))
        progress(label, start + share * (end - start))

    wheels = fetch_wheels(cache() / "wheels", overall)
    packs = vocabulary_packs(wheels) + (knowledge_packs(wheels) if base == "starter" else [])
    folder = cache() / base
    if not _is_whole(folder):
        shutil.rmtree(folder, ignore_errors=True)
        other = cache() / ("vocabulary" if base == "starter" else "starter")
        copied = other if _is_whole(other) else None
        create(folder, dimension=None, base=copied, progress=lambda *_: None)
    with changing(folder, progress=overall) as change:
        digests = {pack.digest for pack in packs}
        current = tuple(source for source in change.manifest.sources if source.digest in digests)
        change.manifest = replace(change.manifest, sources=current)
        change.take(
            [Intake(p.name, "starter pack", p.digest, p.read, SMALL_BYTES, p.credit) for p in packs]
        )
    return folder


def _is_whole(folder: Path) -> bool:
    try:
        verify(folder, load_manifest(folder), whole=True)
    except StoreError:
        return False
    return True
