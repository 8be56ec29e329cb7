"""The manifest: the one file that says what an index is, and whose rename publishes a change."""

import json
import os
import shutil
import zlib
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from psi_qa.errors import StoreError
from psi_qa.records import Mark, SourceInfo

FORMAT = 1
NAME = "manifest.json"
# Checksums cover this much of each end of a file, so that a huge index still opens at once.
CHECKED_BYTES = 1 << 16

Seal = dict[str, list[int]]  # size and checksum, by the file's path within its folder


@dataclass(frozen=True, slots=True)
class Manifest:
    """One state of an index. Its folders never change once they are listed here."""

    dimension: int
    seed: int = 0
    sources: tuple[SourceInfo, ...] = ()
    marks: tuple[Mark, ...] = ()
    # The rest describes derived data, which any release may rebuild from the sources.
    stamp: str = ""  # the versions of the code that derived it
    vocabulary: str = ""
    build: str = ""
    identity: str = ""
    shifts: dict[str, int] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)
    folders: dict[str, Seal] = field(default_factory=dict)


def source_folder(digest: str) -> str:
    """Where the truth of one source is kept."""
    return f"sources/{digest[:24]}"


def truth_only(manifest: Manifest) -> Manifest:
    """A state with nothing derived yet."""
    folders = {part: seal for part, seal in manifest.folders.items() if part.startswith("sources/")}
    return replace(manifest, stamp="", folders=folders)


def load_manifest(folder: Path) -> Manifest:
    """Read an index's manifest, refusing one that is damaged or too new."""
    try:
        data = json.loads((folder / NAME).read_bytes())
        if (version := data.pop("format")) > FORMAT:
            raise StoreError(
                f"The index at {folder} has format version {version}, from a newer psi-qa; this "
                f"release reads version {FORMAT}. Upgrade psi-qa to open it."
            )
        if data.pop("checksum") != _checksum(data):
            raise ValueError("its checksum does not match")
        data["sources"] = tuple(SourceInfo(**source) for source in data["sources"])
        data["marks"] = tuple(Mark(**mark) for mark in data["marks"])
        return Manifest(**data)
    except (FileNotFoundError, NotADirectoryError):
        if (folder / "derived").is_dir():
            raise damaged(folder, f"{NAME} is missing") from None
        raise StoreError(f"There is no index at {folder}. Create one with `psi-qa new`.") from None
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise damaged(folder, f"{NAME} cannot be read ({error})") from error


def publish(folder: Path, manifest: Manifest) -> None:
    """Make `manifest` the index's state, in one rename."""
    data = asdict(manifest)
    aside = folder / f"{NAME}.new"
    aside.write_text(json.dumps({"format": FORMAT, "checksum": _checksum(data), **data}))
    flush(aside)
    aside.replace(folder / NAME)


def flush(path: Path) -> None:
    """Wait until a file would survive a power cut."""
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def seal(folder: Path) -> Seal:
    """The size and checksum of every file below a folder."""
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): _fingerprint(path) for path in files}


def verify(folder: Path, manifest: Manifest) -> None:
    """Refuse an index whose files are not as the manifest lists them."""
    for part, files in manifest.folders.items():
        for name, expected in files.items():
            try:
                found = _fingerprint(f"{folder}/{part}/{name}")
            except OSError as error:
                raise damaged(folder, f"{part}/{name} cannot be read ({error.strerror})") from error
            if found != expected:
                raise damaged(folder, f"{part}/{name} has been cut short or changed")


def sweep(folder: Path, manifest: Manifest) -> None:
    """Delete what the manifest does not list: earlier states, and what a killed change left."""
    kept = {*manifest.folders, f"cache/{Path(manifest.build).name}"}
    for kind in ("sources", "derived", "cache", "work"):
        for path in folder.glob(f"{kind}/*"):
            if f"{kind}/{path.name}" not in kept:
                shutil.rmtree(path, ignore_errors=True)


def damaged(folder: Path, cause: str) -> StoreError:
    """The error for an index that cannot be trusted. `cause` starts with the file, if known."""
    remedy = (
        "Restore it from a backup, or move it aside and add your files to a new index."
        if cause.startswith((NAME, "sources/"))
        else "`psi-qa rebuild` derives that again from its sources."
    )
    return StoreError(f"The index at {folder} is damaged: {cause}. It was left untouched. {remedy}")


def _checksum(data: dict[str, object]) -> int:
    return zlib.crc32(json.dumps(data, sort_keys=True).encode())


def _fingerprint(path: Path | str) -> list[int]:
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123  (a Path for each file is slow)
        size = os.fstat(file.fileno()).st_size
        head = file.read(CHECKED_BYTES)
        file.seek(max(len(head), size - CHECKED_BYTES))
        return [size, zlib.crc32(file.read(), zlib.crc32(head))]
