import math
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest

from psi_qa.errors import InputError
from psi_qa.vectors.pathfinder import pathfinder


def random_graph(seed):
    """Few distinct lengths, zero among them, so that ties are common."""
    graph, rng = nx.gnp_random_graph(7, 0.6, seed=seed), np.random.default_rng(seed)
    for edge in graph.edges.values():
        edge["distance"] = float(rng.integers(0, 7))
    return graph


def brute_force(graph, q, r):
    def length(path):
        return np.linalg.norm([graph.edges[edge]["distance"] for edge in pairwise(path)], r)

    return {
        (a, b)
        for a, b in graph.edges
        if length([a, b]) <= min(map(length, nx.all_simple_paths(graph, a, b, q))) * (1 + 1e-9)
    }


@pytest.mark.parametrize("q", [1, 2, 3, None])
@pytest.mark.parametrize("r", [1, 2, 3.5, math.inf])
def test_it_keeps_the_edges_that_brute_force_keeps(q, r):
    for graph in map(random_graph, range(8)):
        assert set(pathfinder(graph, q=q, r=r).edges) == brute_force(graph, q, r)


def test_by_default_distinct_lengths_leave_the_minimum_spanning_tree():
    graph, rng = nx.complete_graph(30), np.random.default_rng(0)
    nx.set_edge_attributes(graph, {edge: rng.random() for edge in graph.edges}, "distance")
    assert set(pathfinder(graph).edges) == set(nx.minimum_spanning_tree(graph, "distance").edges)


def test_an_empty_graph_stays_empty():
    assert len(pathfinder(nx.Graph())) == 0


@pytest.mark.parametrize("options", [{"q": 0}, {"r": 0.5}, {"r": math.nan}])
def test_parameters_outside_the_definition_are_refused(options):
    with pytest.raises(InputError, match="at least 1"):
        pathfinder(random_graph(0), **options)
