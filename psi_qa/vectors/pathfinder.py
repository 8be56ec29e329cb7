"""Pathfinder network scaling (Schvaneveldt 1990)."""

import math

import networkx as nx
import numpy as np

from psi_qa.errors import InputError


def pathfinder(graph: nx.Graph, *, q: int | None = None, r: float = math.inf) -> nx.Graph:
    """The graph less each edge whose ends are joined by a shorter path of at most `q` edges.

    An edge's length is its attribute "distance", and a path's is the Minkowski `r`-norm of its
    edges. The defaults, q = n - 1 and r = ∞, leave the union of all minimum spanning trees.
    """
    if not r >= 1 or (q is not None and q < 1):
        raise InputError(f"Pathfinder needs q and r of at least 1, not q = {q} and r = {r}.")
    direct = nx.to_numpy_array(graph, weight="distance", nonedge=math.inf)
    kept = direct <= _shortest(direct, q or len(graph) - 1, r) * (1 + 1e-9)
    row = {node: number for number, node in enumerate(graph)}
    pruned = graph.copy()
    pruned.remove_edges_from([(a, b) for a, b in graph.edges if not kept[row[a], row[b]]])
    return pruned


def _shortest(direct: np.ndarray, edges: int, r: float) -> np.ndarray:
    """The length of the shortest path of at most so many edges, for every pair."""
    shortest = direct
    for _ in range(edges - 1):
        longer = np.minimum(shortest, _joined(shortest[:, :, None], direct, r).min(axis=1))
        if np.array_equal(longer, shortest):
            break
        shortest = longer
    return shortest


def _joined(a: np.ndarray, b: np.ndarray, r: float) -> np.ndarray:
    if math.isinf(r):
        return np.asarray(np.maximum(a, b))
    # In logarithms, as a large r would overflow; the logarithm of a zero length is rightly -∞.
    with np.errstate(divide="ignore"):
        return np.asarray(np.exp(np.logaddexp(r * np.log(a), r * np.log(b)) / r))
