"""What an index frozen at a year predicted, and what later papers confirmed."""

from dataclasses import dataclass
from typing import Any

from psi_qa.records.concepts import Concept
from psi_qa.records.replies import Answer, Evidence, plain


@dataclass(frozen=True, slots=True)
class Curve:
    """One method's result. Entry k - 1 counts the first k hypotheses for every disease."""

    method: str
    proposed: tuple[int, ...]
    confirmed: tuple[int, ...]
    precision: tuple[float, ...]  # confirmed, as a share of k places for each disease


@dataclass(frozen=True, slots=True)
class Confirmation:
    """A hypothesis with its earlier paths, its rank for its disease, and the later papers."""

    hypothesis: Answer
    rank: int
    year: int  # of the first paper that affirms it
    evidence: tuple[Evidence, ...]


@dataclass(frozen=True, slots=True)
class Backtest:
    """`curves` has discovery's first, then popularity's and that of linking terms."""

    year: int
    summary: str
    diseases: tuple[Concept, ...]
    findable: int  # later treatments that were new for the disease, but linked to something
    curves: tuple[Curve, ...]
    confirmations: tuple[Confirmation, ...]
    index: str  # the identity of the index state

    def to_dict(self) -> dict[str, Any]:
        """The JSON form."""
        return dict(plain(self))
