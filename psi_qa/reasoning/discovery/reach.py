"""The concepts that paths reach from a cue, and by which patterns."""

from dataclasses import dataclass

import numpy as np

from psi_qa.reasoning.discovery.graph import Graph
from psi_qa.reasoning.discovery.patterns import Sought, kinds_of, opposites, stated_worth
from psi_qa.reasoning.discovery.walk import Paths, walk
from psi_qa.store.arrays import Array
from psi_qa.store.index import Index

BUDGET = 100_000  # links for each step of a walk


@dataclass(frozen=True, slots=True)
class Reach:
    """Paths with their ends and patterns numbered: each bundle has a `row` and a `column`."""

    graph: Graph
    paths: Paths
    concepts: Array
    row: Array
    patterns: Array
    column: Array
    kinds: Array  # of each pattern
    worth: Array  # of each pattern, as stated

    @classmethod
    def of(cls, index: Index, graph: Graph, sought: Sought, paths: Paths) -> "Reach":
        """Number and classify some paths."""
        concepts, row = np.unique(paths.end, return_inverse=True)
        patterns, column = np.unique(paths.pattern, return_inverse=True)
        kinds = kinds_of(index, sought, patterns)
        worth = stated_worth(kinds, patterns)
        return cls(graph, paths, concepts, row, patterns, column, kinds, worth)

    def total(self, worth: Array) -> Array:
        """For each concept, the weight of its paths, each times the worth of its pattern."""
        return np.bincount(self.row, self.paths.weight * worth[self.column], len(self.concepts))

    def promise(self, index: Index, sought: Sought) -> Array:
        """A first guess at each concept, from its stated grounds and its use in the same role."""
        uses = self.graph.degree(self.concepts, opposites(index)[[sought.relation(index)]])
        return np.asarray(np.sqrt(self.total(self.worth) * (1 + uses)))


def reach_from(index: Index, graph: Graph, sought: Sought, cues: Array, wanted: Array) -> Reach:
    """What the cues reach among the `wanted`. With no predicate, a third step means too little."""
    paths = walk(graph, cues, wanted, sought.types, BUDGET, 3 if sought.predicate else 2)
    return Reach.of(index, graph, sought, paths)
