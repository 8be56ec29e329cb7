"""What an index holds, and what a change to it did."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from psi_qa.records.literature import Skipped
from psi_qa.records.replies import plain

# Called with a label for the current step and the share of that step that is done, from 0 to 1.
Progress = Callable[[str, float], None]


def no_progress(label: str, share: float) -> None:
    """Report nothing."""


@dataclass(frozen=True, slots=True)
class SourceInfo:
    """One added file, PubMed search or starter pack, and what was read from it."""

    name: str
    format: str
    digest: str
    documents: int = 0
    rows: int = 0
    terms: int = 0
    rules: int = 0
    notices: int = 0
    credit: str = ""


@dataclass(frozen=True, slots=True)
class Mark:
    """A user's word that a claim is wrong, or only its evidence from `source`."""

    subject: str
    predicate: str
    object: str
    source: str = ""


@dataclass(frozen=True, slots=True)
class Info:
    """An index in numbers. `predications` counts distinct claims."""

    folder: str
    identity: str
    documents: int
    concepts: int
    predications: int
    rules: int
    dimension: int
    sources: tuple[SourceInfo, ...]
    marks: tuple[Mark, ...]

    def to_dict(self) -> dict[str, Any]:
        """The JSON form."""
        return dict(plain(self))


@dataclass(frozen=True, slots=True)
class AddReport:
    """How many papers, concepts, claims and rules an add brought, and what it read and skipped."""

    documents: int
    concepts: int
    predications: int
    rules: int
    sources: tuple[SourceInfo, ...]
    unchanged: tuple[str, ...]  # sources that the index already held
    skipped: tuple[Skipped, ...]

    def to_dict(self) -> dict[str, Any]:
        """The JSON form."""
        return dict(plain(self))
