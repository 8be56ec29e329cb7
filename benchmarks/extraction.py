"""The extractor's accuracy and speed, from raw text with its own linking.

python -m benchmarks.extraction DATA_FOLDER
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from benchmarks.extraction_data import Annotated, GoldSentence, Span
from psi_qa.extraction.extractor import Extractor
from psi_qa.records import Document, Mention, Predication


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
    found = [chemical_harms(extractor.analyse(paper.document).predications) for paper in papers]
    right = sum(len(pairs & paper.relations) for pairs, paper in zip(found, papers, strict=True))
    return Score(right / sum(map(len, found)), right / sum(len(each.relations) for each in papers))


def agrees(found: Predication, gold: tuple[Span, str, Span]) -> bool:
    """The same predicate, and overlapping arguments in the same order."""
    subject, predicate, object_ = gold
    return (
        found.predicate.upper() == predicate
        and _overlaps(found.subject, subject)
        and _overlaps(found.object, object_)
    )


def score_semrep(extractor: Extractor, sentences: Sequence[GoldSentence]) -> Score:
    """Each gold predication can be matched once. Any stance counts."""
    right = proposed = 0
    for sentence in sentences:
        unmatched = list(sentence.predications)
        for found in extractor.analyse(Document(abstract=sentence.text)).predications:
            proposed += 1
            if match := next((gold for gold in unmatched if agrees(found, gold)), None):
                unmatched.remove(match)
                right += 1
    return Score(right / proposed, right / sum(len(each.predications) for each in sentences))


def _overlaps(mention: Mention, span: Span) -> bool:
    return mention.start < span[1] and span[0] < mention.end
