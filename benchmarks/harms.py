"""How well the harms of chemicals are found, by the measure of the BC5CDR challenge."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from benchmarks.extraction_data import (
    Annotated,
)
from psi_qa.extraction.extractor import Extractor
from psi_qa.records import Document, Predication


@dataclass(frozen=True)
class Score:
    precision: float
    recall: float

    def __str__(self) -> str:
        f1 = 2 * self.precision * self.recall / (self.precision + self.recall)
        return f"F1 {f1:.3f} (precision {self.precision:.3f}, recall {self.recall:.3f})"


def chemical_harms(predications: Iterable[Predication]) -> set[tuple[str, str, str]]:
    """Affirmed and hedged CAUSES from a chemical to a disorder, as BC5CDR writes them."""
    return {
        ("CID", *(end.concept.id.removeprefix("MESH:") for end in (each.subject, each.object)))
        for each in predications
        if each.predicate == "CAUSES"
        and each.stance in ("affirms", "hedges")
        and each.subject.concept.type == "chemical"
        and each.object.concept.type in ("disease", "symptom")
    }


def score_bc5cdr(extractor: Extractor, papers: Sequence[Annotated]) -> Score:
    """Pairs of ids for each document. A concept with no MeSH id counts as wrong."""
    found = [chemical_harms(_extract(extractor, paper.document)) for paper in papers]
    right = sum(len(pairs & paper.relations) for pairs, paper in zip(found, papers, strict=True))
    return Score(right / sum(map(len, found)), right / sum(len(each.relations) for each in papers))


def _extract(extractor: Extractor, document: Document) -> Sequence[Predication]:
    """As `kb.extract` does: from plain text, with nothing to mark the title."""
    return extractor.analyse(
        Document(abstract=f"{document.title} {document.abstract}")
    ).predications
