"""Decides which of the proposed claims stand."""

from collections.abc import Iterable, Sequence

from psi_qa.extraction.candidates import Candidate
from psi_qa.extraction.claim_features import claim_features
from psi_qa.extraction.lineage import Lineage
from psi_qa.extraction.models import load_linear, probability
from psi_qa.records import Predication

KEPT = 0.5
# An affirmed claim with one of these predicates becomes an answer, so it needs more confidence.
# Below PLAINLY_STATED it is reported as hedged.
ANSWERING = frozenset(
    {"TREATS", "PREVENTS", "CAUSES", "PREDISPOSES", "DIAGNOSES", "MANIFESTATION_OF"}
)
PLAINLY_STATED = 0.8


def judge_claims(text: str, candidates: Sequence[Candidate], lineage: Lineage) -> list[Predication]:
    """The likeliest claim for each pair of concepts in each sentence, if it is likely enough."""
    best: dict[tuple[int, frozenset[str]], tuple[float, Candidate]] = {}
    model = load_linear("claim")
    for each in informative(candidates, lineage):
        confidence = probability(model.log_odds(claim_features(text, each, lineage)))
        key = each.end, frozenset((each.subject.mention.concept.id, each.object.mention.concept.id))
        if confidence >= KEPT and confidence > best.get(key, (0.0,))[0]:
            best[key] = confidence, each
    return [_predication(each, confidence) for confidence, each in best.values()]


def informative(candidates: Iterable[Candidate], lineage: Lineage) -> Iterable[Candidate]:
    """All but answers that say nothing, such as that a drug causes "disease"."""
    for each in candidates:
        ends = each.subject.mention.concept, each.object.mention.concept
        is_answer = each.match.pattern.predicate.name in ANSWERING and each.stance != "mentions"
        if not (is_answer and any(map(lineage.is_generic, ends))):
            yield each


def _predication(candidate: Candidate, confidence: float) -> Predication:
    name, stance = candidate.match.pattern.predicate.name, candidate.stance
    if stance == "affirms" and name in ANSWERING and confidence < PLAINLY_STATED:
        stance = "hedges"
    subject, object_ = candidate.subject.mention, candidate.object.mention
    return Predication(
        subject, name, object_, stance, round(confidence, 3), candidate.start, candidate.end
    )
