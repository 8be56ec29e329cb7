"""The concepts that paths reach from a cue, and by which patterns."""

from dataclasses import dataclass

import numpy as np

from psi_qa.reasoning.discovery.graph import Graph
from psi_qa.reasoning.discovery.patterns import Sought, kinds_of, stated_worth
from psi_qa.reasoning.discovery.walk import Paths
from psi_qa.store.arrays import Array
from psi_qa.store.index import Index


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
