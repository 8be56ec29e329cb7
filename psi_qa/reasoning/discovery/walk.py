"""The paths of two and three links from a cue, within a fixed budget of work."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from psi_qa.reasoning.discovery.graph import ALL_SLOTS, HEADING_SLOTS, RELATIONS, Graph
from psi_qa.store.arrays import Array, run_starts, sort_order, spread

NONE = -1  # the third link and relation of a path of two
_STATED = np.array([[0, HEADING_SLOTS]])


@dataclass(frozen=True, slots=True)
class Paths:
    """Bundles of paths, which share their pattern, their end and the concept before it.

    A pattern is the relations along a path, packed in one number. `links[3, n]` has each bundle's
    strongest path, `peak` that path's weight, and `weight` the sum over the bundle.
    """

    end: Array
    pattern: Array
    weight: Array
    peak: Array
    links: Array

    def __len__(self) -> int:
        return len(self.end)

    def take(self, positions: Array) -> "Paths":
        """Some of the bundles, by position."""
        columns = (self.end, self.pattern, self.weight, self.peak, self.links)
        return Paths(*(column.take(positions, axis=-1) for column in columns))

    def where(self, kept: Array) -> "Paths":
        """Some of the bundles, by mask."""
        return self.take(np.flatnonzero(kept))


def relations_of(patterns: Array) -> Array:
    """The relations of each pattern, from the cue on: [3, n]."""
    return np.stack([patterns // RELATIONS**step % RELATIONS for step in range(3)]) - 1


def walk(
    graph: Graph, cues: Array, wanted: Array, types: Sequence[int], budget: int, steps: int = 3
) -> Paths:
    """The paths from the cues to the concepts that are `wanted`, a mask, and of one of `types`.

    Each step follows at most `budget` links. Shared headings serve only in paths of two.
    """
    passable = np.ones(len(wanted), bool)
    passable[cues] = False
    stated = _slots(types)
    either = np.vstack([stated, stated + HEADING_SLOTS])
    first = _extend(graph, _start(graph, cues), 0, ALL_SLOTS, passable, len(graph.slot))
    first = _bundle(first)
    found = _extend(graph, first, 1, either, wanted, budget)
    if steps == 2:
        return found
    first = first.where(graph.claim[first.links[0]] >= 0)
    second = _bundle(_extend(graph, first, 1, _STATED, passable, budget))
    third = _extend(graph, second, 2, stated, wanted, budget)
    third = third.where(third.end != graph.target[third.links[0]])
    return Paths(
        *(
            np.concatenate([getattr(found, name), getattr(third, name)], -1)
            for name in Paths.__slots__
        )
    )


def neighbours(graph: Graph, concepts: Array, types: Sequence[int], budget: int) -> Paths:
    """The paths of two claims from each of the concepts to one of `types`, unbundled."""
    ones, anything = np.ones(len(concepts), np.float32), np.broadcast_to(True, 1 << 31)
    first = _extend(graph, _empty(concepts, ones), 0, _STATED, anything, budget)
    return _extend(graph, first, 1, _slots(types), anything, budget)


def _slots(types: Sequence[int]) -> Array:
    return np.array([[kind, kind + 1] for kind in types], int).reshape(-1, 2)


def _empty(concepts: Array, weight: Array) -> Paths:
    links = np.full((3, len(concepts)), NONE, np.int32)
    return Paths(concepts, np.zeros(len(concepts), np.int64), weight, weight, links)


def _start(graph: Graph, cues: Array) -> Paths:
    """Subtypes weigh by their share of the links, as if they and the cue were one concept."""
    starts, ends = graph.leaving(cues, ALL_SLOTS)
    sizes = (ends - starts)[:, 0]
    return _empty(cues, np.sqrt(sizes / max(sizes.sum(), 1), dtype=np.float32))


def _extend(
    graph: Graph, paths: Paths, step: int, slots: Array, wanted: Array, budget: int
) -> Paths:
    """One link further. Past the budget, the bundles that give least to each link are dropped."""
    starts, ends = graph.leaving(paths.end, slots)
    sizes = (ends - starts).sum(axis=1)
    if sizes.sum() > budget:
        order = np.argsort(
            sizes**0.5 / paths.weight.clip(1e-20) + (sizes > budget) * 1e30, kind="stable"
        )
        dropped = order[sizes[order].cumsum() > budget]
        ends[dropped] = starts[dropped]
    links, owners = spread(starts.ravel(), ends.ravel())
    kept = np.flatnonzero(wanted[graph.target[links]])
    links, earlier = links[kept], paths.take(owners[kept] // len(slots))
    weight = graph.weight[links]
    earlier.links[step] = links
    pattern = earlier.pattern + (graph.relation[links].astype(np.int64) + 1) * RELATIONS**step
    return Paths(
        graph.target[links], pattern, earlier.weight * weight, earlier.peak * weight, earlier.links
    )


def _bundle(paths: Paths) -> Paths:
    """Paths with the same end and pattern as one."""
    keys = paths.end.astype(np.int64) * RELATIONS**2 + paths.pattern
    order = sort_order(keys)
    starts = run_starts(keys[order])
    if starts.all():
        return paths.take(order)
    bundle, peaks = starts.cumsum() - 1, paths.peak[order]
    strongest = np.flatnonzero(peaks == np.maximum.reduceat(peaks, np.flatnonzero(starts))[bundle])
    found = paths.take(order[strongest[run_starts(bundle[strongest])]])
    found.weight[:] = np.bincount(bundle, paths.weight[order])
    return found
