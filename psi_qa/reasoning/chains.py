"""Two-step relations, for an analogy whose example pair has no direct one."""

from dataclasses import replace

import numpy as np

from psi_qa.reasoning.between import answer_words, as_step
from psi_qa.reasoning.links import find_links
from psi_qa.reasoning.scope import family, may_answer
from psi_qa.reasoning.ties import Ties, cited_steps, degrees, inverse, named, specific, ties_of
from psi_qa.records import Answer, Concept, Filters, Reading, Step
from psi_qa.store.arrays import Array, look_up, spread
from psi_qa.store.index import Index
from psi_qa.vectors.scoring import best

# Nearly any two busy concepts meet somewhere in two steps. A chain counts as a relation only if
# its bridges are narrow, and chance would seldom give one like it to concepts with so many claims.
_WIDEST = 30  # concepts on each side of a bridge, in the geometric mean
_CHANCE = 0.1
_SMALL_INDEX = 10_000  # claims; in a smaller one every chain would look like chance
_BRIDGES = 50  # looked at, best supported first


def example_chain(index: Index, reading: Reading) -> tuple[Ties, Ties] | None:
    """The most telling chain from the first concept to the second: its two ties, one in each."""
    first, second = (_leaving(index, c, reading.filters) for c in reading.concepts[:2])
    chance = len(first) * len(second) / max(len(index.claims), _SMALL_INDEX)
    one, other = _joined(first.other, second.other)
    support = np.minimum(first.support[one], second.support[other])
    kept = best(support / degrees(index)[first.other[one]] ** 0.5, _BRIDGES)
    first, second, support = first.take(one[kept]), second.take(other[kept]), support[kept]
    width = np.sqrt(_fan(index, first) * _fan(index, second))
    telling = np.log2(1 + support) / width * (width <= _WIDEST)
    pattern = np.unique(first.relation << 15 | second.relation, return_inverse=True)[1]
    totals = np.bincount(pattern, telling)
    if chance >= _CHANCE * totals.max(initial=0):
        return None
    chosen = best(telling * (pattern == totals.argmax()), 1)
    return first.take(chosen), second.take(chosen)


def chain_steps(index: Index, chain: tuple[Ties, Ties], filters: Filters) -> tuple[Step, ...]:
    """A chain's two claims, cited."""
    claims = np.concatenate([ties.claim for ties in chain])
    return tuple(map(cited_steps(index, claims, filters).__getitem__, claims.tolist()))


def follow_chain(
    index: Index, reading: Reading, chain: tuple[Ties, Ties], top: int
) -> tuple[list[Answer], int]:
    """The best concepts that the same two relations reach from the third, and their number."""
    cue, filters = reading.concepts[2], reading.filters
    first = _leaving(index, cue, filters)
    first = first.take(first.relation == chain[0].relation[0])
    first = first.take(best(first.support, _BRIDGES))
    first = first.distinct(first.other)
    second = specific(index, ties_of(index, first.other, filters), filters)
    second = second.take(second.relation == inverse(index, chain[1].relation)[0])
    allowed = may_answer(index, reading, second.other)
    second = second.take(allowed & ~np.isin(second.other, family(index, cue)))
    types = index.vocabulary.types
    if (alike := types[second.other] == types[reading.concepts[1].number]).any():
        second = second.take(alike)
    bridge = first.other.searchsorted(second.own)
    weight = (
        np.log1p(first.support[bridge]) * np.log1p(second.support) / np.bincount(bridge)[bridge]
    )
    ends, end = np.unique(second.other, return_inverse=True)
    totals = np.bincount(end, weight)
    answers = []
    for at in best(totals, top).tolist():
        tie = np.argmax(weight * (end == at))
        steps = (_answer(index, first, bridge[tie], filters), _answer(index, second, tie, filters))
        answers.append(_chained(*steps, totals[at] / (1 + totals[at])))
    return answers, len(ends)


def _leaving(index: Index, concept: Concept, filters: Filters) -> Ties:
    own = family(index, concept)
    ties = specific(index, ties_of(index, own, filters), filters)
    ties = ties.take(~np.isin(ties.other, own))
    return ties.distinct(ties.predications)


def _joined(left: Array, right: Array) -> tuple[Array, Array]:
    """The pairs of positions at which two arrays hold the same value. `right` is sorted."""
    in_right, in_left = spread(right.searchsorted(left), right.searchsorted(left, "right"))
    return in_left, in_right


def _fan(index: Index, ties: Ties) -> Array:
    """How many concepts stand to each tie's other end as the tie's own end does."""
    around = ties_of(index, np.unique(ties.other), Filters())
    back = replace(around, other=around.own, relation=inverse(index, around.relation))
    return look_up(*np.unique(back.predications, return_counts=True), ties.predications, 1)


def _answer(index: Index, ties: Ties, at: np.integer, filters: Filters) -> Answer:
    cue, (predicate, role) = index.concept(ties.own[at]), named(index, ties.relation[at])
    return find_links(index, cue, predicate, role, filters, among=ties.other[[at]]).answer(0, 1)


def _chained(first: Answer, second: Answer, score: float) -> Answer:
    """The second step's claim, as doubtful as either step."""
    return replace(
        second,
        status="inferred",
        cautions=tuple(dict.fromkeys(first.cautions + second.cautions)),
        score=round(float(score), 4),
        evidence=second.evidence + first.evidence,
        paths=((as_step(first), as_step(second)),),
        note=f"{answer_words(first)}, and {answer_words(second)}.",
    )
