"""Decides which of the proposed claims stand."""

from collections.abc import Iterable, Iterator, Sequence

from psi_qa.extraction.candidates import Candidate
from psi_qa.extraction.claim_features import claim_features
from psi_qa.extraction.lineage import Lineage
from psi_qa.extraction.models import load_linear, probability
from psi_qa.extraction.stance import USES
from psi_qa.predicates import DISORDER
from psi_qa.records import Concept, Predication

KEPT = 0.5
# An affirmed claim with one of these predicates becomes an answer, so it needs more confidence.
# Below PLAINLY_STATED it is reported as hedged.
ANSWERING = frozenset(
    {"TREATS", "PREVENTS", "CAUSES", "PREDISPOSES", "DIAGNOSES", "MANIFESTATION_OF"}
)
PLAINLY_STATED = 0.8
# That a treatment was given is weaker support than that it worked, and should be cited after it.
_MERE_USE = 0.85

_HELPING = ("TREATS", "PREVENTS")
_WEIGHT_LOSS = "MESH:D015431"  # a drug "for weight loss" brings it about
_VACCINES = "MESH:D014612"
# Diagnosis and Investigative Techniques treat nothing, unless also Therapeutics or Surgery.
_TESTS = frozenset({"MESH:D003933", "MESH:D008919"})
_THERAPIES = frozenset({"MESH:D013812", "MESH:D013514"})
# Dosage Forms, Drug Delivery Systems and Drug Administration Routes only carry what treats.
_CARRIERS = frozenset({"MESH:D004304", "MESH:D016503", "MESH:D004333"})


def judge_claims(text: str, candidates: Sequence[Candidate], lineage: Lineage) -> list[Predication]:
    """The likeliest claim for each pair of concepts in each sentence, if it is likely enough."""
    best: dict[tuple[int, frozenset[str]], tuple[float, Candidate]] = {}
    model = load_linear("claim")
    for each in informative(candidates, lineage):
        confidence = probability(model.log_odds(claim_features(text, each, lineage)))
        key = each.end, frozenset((each.subject.mention.concept.id, each.object.mention.concept.id))
        if confidence >= KEPT and confidence > best.get(key, (0.0,))[0]:
            best[key] = confidence, each
    return [_predication(each, confidence, lineage) for confidence, each in best.values()]


def informative(candidates: Iterable[Candidate], lineage: Lineage) -> Iterator[Candidate]:
    """All but answers that say nothing, as that a drug causes "disease" or a scan treats one."""
    for each in candidates:
        name = each.match.pattern.predicate.name
        ends = each.subject.mention.concept, each.object.mention.concept
        is_vague = (
            name in ANSWERING and each.stance != "mentions" and any(map(lineage.is_generic, ends))
        )
        if not is_vague and (name not in _HELPING or _can_help(*ends, lineage)):
            yield each


def _can_help(concept: Concept, disorder: Concept, lineage: Lineage) -> bool:
    kinds = (concept.id, *lineage.ancestors(concept))
    is_test = (
        concept.type == "procedure"
        and _THERAPIES.isdisjoint(kinds)
        and not _TESTS.isdisjoint(kinds)
    )
    return not is_test and _CARRIERS.isdisjoint(kinds) and disorder.id != _WEIGHT_LOSS


def _predication(candidate: Candidate, confidence: float, lineage: Lineage) -> Predication:
    name, stance = candidate.match.pattern.predicate.name, candidate.stance
    subject, object_ = candidate.subject.mention, candidate.object.mention
    if name == "TREATS" and _VACCINES in (subject.concept.id, *lineage.ancestors(subject.concept)):
        name = "PREVENTS" if object_.concept.type in DISORDER else name
    if stance == "affirms" and name in ANSWERING and confidence < PLAINLY_STATED:
        stance = "hedges"
    confidence *= _MERE_USE if candidate.match.pattern.force in USES else 1
    return Predication(
        subject, name, object_, stance, round(confidence, 3), candidate.start, candidate.end
    )
