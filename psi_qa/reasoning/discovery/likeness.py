"""How much candidates are like the known answers, and their own cues like the one asked about."""

import numpy as np

from psi_qa.reasoning.discovery.graph import RELATIONS, Graph
from psi_qa.reasoning.discovery.patterns import opposites
from psi_qa.reasoning.discovery.reach import BUDGET
from psi_qa.reasoning.discovery.walk import neighbours
from psi_qa.reasoning.ties import rotations
from psi_qa.store.arrays import Array, look_up, spread
from psi_qa.store.index import Index
from psi_qa.vectors.scoring import best

_MOST_KNOWN = 60  # answers compared with, strongest first


def known_answers(graph: Graph, cues: Array, relation: int) -> Array:
    """The concepts that already stand in a relation to the cues."""
    links = graph.links_of(cues)
    links = links[graph.relation[links] == relation]
    return np.unique(graph.target[links[best(graph.weight[links], _MOST_KNOWN)]])


def like_answers(index: Index, graph: Graph, known: Array, concepts: Array) -> tuple[Array, ...]:
    """For each concept, known answer and relation that they share: position, relation, cosine."""
    other, relation, cosine = _cosines(index, graph, known, concepts)
    return concepts.searchsorted(other), relation, cosine


def like_cues(
    index: Index, graph: Graph, cues: Array, asked: int, concepts: Array
) -> tuple[Array, ...]:
    """The same, between the cues and each concept that one of `concepts` is an answer for."""
    other, relation, cosine = _cosines(index, graph, cues, None)
    others = np.unique(other[graph.degree(other, np.array(asked)) > 0])
    types = np.unique(index.vocabulary.types[concepts]).astype(int)
    starts, ends = graph.leaving(others, np.column_stack([types, types + 1]))
    links = spread(starts.ravel(), ends.ravel())[0]
    links = links[graph.relation[links] == asked]
    row = look_up(concepts, np.arange(len(concepts)), graph.target[links], -1)
    source, row = graph.source(links[row >= 0]), row[row >= 0]
    found, owners = spread(other.searchsorted(source), other.searchsorted(source, "right"))
    return row[owners], relation[found], cosine[found]


def psi_similarity(index: Index, graph: Graph, cues: Array, known: Array, concepts: Array) -> Array:
    """The cosines of the concepts' semantic vectors with the known answers': [concepts, known].

    The dimensions that hold the cue are left out. Every known answer has the cue there, so they
    would give away a pair that is hidden for training, and they say nothing of a new one.
    """
    space, cue = index.space().arrays(), index.member_numbers(cues)
    relations = np.unique(graph.relations_of(cues)[1])
    turns = rotations(index, relations[relations < 2 * len(index.predicates)])[:, 1]
    cue = cue[cue >= 0]
    cue = cue[best(space["norms"][cue], 1)]
    members = index.member_numbers(np.concatenate([concepts, known]))
    vectors = space["vectors"].take(members, axis=1).astype(np.float32) * (members >= 0)
    vectors[(space["positions"][:, cue, None] + turns) % len(vectors)] = 0
    vectors /= np.sqrt(np.einsum("ij,ij->j", vectors, vectors)).clip(1)
    return np.asarray(vectors[:, : len(concepts)].T @ vectors[:, len(concepts) :])


def _cosines(index: Index, graph: Graph, own: Array, among: Array | None) -> tuple[Array, ...]:
    """One relation at a time, the cosine of each of `own` with others, sorted by the other."""
    types = np.unique(index.vocabulary.types[own if among is None else among]).tolist()
    paths = neighbours(graph, own, types, BUDGET)
    there, back = graph.relation[paths.links[:2]]
    kept = opposites(index)[there] == back
    kept &= ~np.isin(paths.end, own) if among is None else np.isin(paths.end, among)
    start = own.searchsorted(graph.source(paths.links[0][kept]))
    keys = (paths.end[kept].astype(np.int64) * RELATIONS + there[kept]) * len(own) + start
    keys, shared = np.unique(keys, return_counts=True)
    keys, start = np.divmod(keys, max(len(own), 1))
    other, relation = np.divmod(keys, RELATIONS)
    sizes = graph.degree(other, relation) * graph.degree(own[start], relation)
    return other, relation, shared / np.sqrt(sizes)
