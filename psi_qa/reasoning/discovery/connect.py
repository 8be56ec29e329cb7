"""Closed discovery: the bridges between two concepts."""

import numpy as np

from psi_qa.reasoning.discovery.graph import graph_of
from psi_qa.reasoning.discovery.hypotheses import SHOWN_PATHS
from psi_qa.reasoning.discovery.patterns import Sought
from psi_qa.reasoning.discovery.reach import Reach
from psi_qa.reasoning.discovery.steps import (
    check_url,
    cite_paths,
    path_evidence,
    path_words,
)
from psi_qa.reasoning.discovery.walk import NONE, walk
from psi_qa.reasoning.scope import family, may_answer
from psi_qa.records import Answer, Method, Reading, Reply
from psi_qa.store.index import Index
from psi_qa.text import listed

BUDGET = 2_000_000


def connect(index: Index, reading: Reading, *, top: int, method: Method) -> Reply:
    """The concepts that lie on paths from the first concept to the second."""
    first, second = reading.concepts
    graph, sought = graph_of(index, reading.filters), Sought(reading.predicate, "object")
    starts, ends = family(index, first), family(index, second)
    wanted = np.zeros(len(index.vocabulary), bool)
    wanted[ends] = True
    types = np.unique(index.vocabulary.types[ends]).tolist()
    paths = walk(graph, starts, wanted, types, BUDGET)
    paths = paths.where(~wanted[graph.target[paths.links[0]]])
    paths = paths.where((paths.links[2] == NONE) | ~wanted[graph.target[paths.links[1]]])
    paths = paths.where(may_answer(index, reading, graph.target[paths.links[0]]))
    reach = Reach.of(index, graph, sought, paths)
    merit = paths.peak * reach.worth[reach.column]
    bridges, bridge = np.unique(graph.target[paths.links[0]], return_inverse=True)
    totals = np.bincount(bridge, merit)
    order = np.argsort(-totals, kind="stable")[:top]
    owns = [np.flatnonzero(bridge == at) for at in order]
    links = [
        paths.links[:, own[np.argsort(-merit[own], kind="stable")[:SHOWN_PATHS]]].T for own in owns
    ]
    cited = cite_paths(index, graph, links, reading.filters, backward=False)
    answers = tuple(
        Answer(
            index.concept(bridges[at]),
            "BRIDGES",
            "hypothesis",
            score=round(float(totals[at] / (1 + totals[at])), 4),
            evidence=path_evidence(found),
            paths=found,
            cue=first,
            note=f"{path_words(found[0])}.",
            check_url=check_url(first, second),
        )
        for at, found in zip(order, cited, strict=True)
    )
    names = listed([answer.concept.name for answer in answers[:3]])
    return Reply(
        "connect",
        f"{first.name} may be connected to {second.name} through {names}.",
        reading,
        answers,
        more=len(bridges) - len(answers),
    )
