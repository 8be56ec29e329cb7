"""The ranked hypotheses for one cue, before any is cited."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from psi_qa.reasoning.discovery.features import describe
from psi_qa.reasoning.discovery.graph import Graph
from psi_qa.reasoning.discovery.model import model_of
from psi_qa.reasoning.discovery.novelty import discoveries, kin_test, unmet
from psi_qa.reasoning.discovery.patterns import MECHANISM, OPPOSITE, Sought
from psi_qa.reasoning.discovery.reach import Reach, reach_from
from psi_qa.reasoning.scope import family, may_answer
from psi_qa.records import Concept, Reading
from psi_qa.store.arrays import Array
from psi_qa.store.index import Index
from psi_qa.vectors.scoring import best

SHORTLIST = 1000  # candidates that the model looks at
SHOWN_PATHS = SHOWN_HARMS = 3


@dataclass(frozen=True, slots=True)
class Hypothesis:
    """A concept, and the links `[n, 3]` of its best paths from the cue."""

    cue: Concept
    concept: int
    score: float
    links: Array
    kind: int  # of the best path
    count: int  # of the bundles of paths that speak for it


@dataclass(frozen=True, slots=True)
class Found:
    """The best candidates, the strongest possible harms, and how many more candidates there are."""

    candidates: list[Hypothesis]
    harms: list[Hypothesis]
    more: int

    def shown(self, top: int) -> list[Hypothesis]:
        """Harms get one place in ten, and any that the candidates leave."""
        harms = self.harms[: max(min(top // 10, SHOWN_HARMS), top - len(self.candidates))]
        return [*self.candidates[: top - len(harms)], *harms]


def sought_in(reading: Reading) -> Sought:
    """What a reading asks for."""
    return Sought(reading.predicate, reading.asks_for or "object")


def eligible(index: Index, reading: Reading, cues: Array) -> Array:
    """True for each concept that is new to the cues and that the reading allows."""
    wanted = unmet(index, cues)
    if reading.within or reading.answer_types:
        wanted &= may_answer(index, reading, np.arange(len(wanted)))
    return wanted


def hypotheses(index: Index, graph: Graph, reading: Reading, top: int) -> Found:
    """The best `top` candidates for the reading's cue, and as many possible harms."""
    cue, sought = reading.concepts[0], sought_in(reading)
    cues = family(index, cue)
    reach = reach_from(index, graph, sought, cues, eligible(index, reading, cues))
    scores, worth = _scored(index, sought, cues, reach)
    against = reach.total(reach.kinds == OPPOSITE)
    opposed = against > reach.total(reach.kinds == MECHANISM)
    is_kin = kin_test(index, sought, cues)

    def listed(scores: Array, worth: Array) -> list[Hypothesis]:
        rows = discoveries(index, reach.concepts, scores, is_kin)
        return [_hypothesis(cue, reach, row, scores[row], worth) for row in islice(rows, top)]

    candidates = listed(scores * ~opposed, worth)
    harms = listed(against / (1 + against) * opposed * (sought.effect < 0), reach.kinds == OPPOSITE)
    more = np.count_nonzero(scores * ~opposed) - top if len(candidates) == top else 0
    return Found(candidates, harms, int(more))


def _scored(index: Index, sought: Sought, cues: Array, reach: Reach) -> tuple[Array, Array]:
    """Each concept's score, and what each pattern is worth as an explanation."""
    grounds = reach.total(reach.worth)
    if not grounds.any() or not (model := model_of(index, sought)):
        return grounds / (1 + grounds), reach.worth
    rows = np.sort(best(reach.promise(index, sought), min(SHORTLIST, np.count_nonzero(grounds))))
    scores = np.zeros(len(grounds))
    scores[rows] = model.scores(describe(index, sought, cues, reach, rows), grounds[rows])
    return scores, reach.worth * model.lift_of(reach.patterns)


def _hypothesis(cue: Concept, reach: Reach, row: int, score: float, worth: Array) -> Hypothesis:
    own = np.flatnonzero(reach.row == row)
    merit = reach.paths.peak[own] * worth[reach.column[own]]
    own = own[np.argsort(-merit, kind="stable")[: np.count_nonzero(merit)]]
    links, kind = reach.paths.links[:, own[:SHOWN_PATHS]].T, reach.kinds[reach.column[own[0]]]
    return Hypothesis(cue, int(reach.concepts[row]), float(score), links, int(kind), len(own))
