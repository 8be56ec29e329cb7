"""The links that a path may follow, each weighed down by the degrees of its ends.

Relations are numbered as in `ties`, with one more past the last predicate's for shared headings.
"""

from dataclasses import dataclass

import numpy as np

from psi_qa.reasoning.scope import admitted_papers, admitted_rows
from psi_qa.reasoning.ties import inverse
from psi_qa.records import Filters
from psi_qa.store.arrays import Array, Arrays, look_up, sort_order, spread
from psi_qa.store.claims import DENIES
from psi_qa.store.index import Index
from psi_qa.vectors.scoring import best

INDEXED_WITH = "INDEXED_WITH"
RELATIONS = 1 << 14  # more than the largest dimension has room for
# A concept's links lie in slots: one for each type of target, and the same again for headings.
HEADING_SLOTS, _SLOTS = 16, 32
ALL_SLOTS = np.array([[0, _SLOTS]])
_DAMPING = 0.55  # the exponent on degrees, chosen by cross-validation
_MOST_SHARED = 200  # heading links kept for one concept
_FEW_PAPERS = 10  # added to a heading's count, so that one paper on a rare topic is no strong link


@dataclass(frozen=True, slots=True)
class Graph:
    """Links in both directions, sorted by `slot`. None leads to a generic concept."""

    slot: Array  # the source's number × _SLOTS, plus the slot
    target: Array
    relation: Array
    weight: Array
    claim: Array  # -1 for shared headings
    ends: Array  # sorted: a concept's number × RELATIONS, plus a relation that it has
    degrees: Array  # for each of `ends`, its links; for shared headings, the concept's papers

    def degree(self, concepts: Array, relations: Array) -> Array:
        """How many links each concept has in a relation."""
        return look_up(
            self.ends, self.degrees, concepts.astype(np.int64) * RELATIONS + relations, 0
        )

    def relations_of(self, concepts: Array) -> tuple[Array, Array, Array]:
        """Every relation of the concepts: the position of its concept, itself, and its degree."""
        bounds = (concepts.astype(np.int64) + np.array([[0], [1]])) * RELATIONS
        found, owners = spread(*self.ends.searchsorted(bounds))
        return owners, self.ends[found] % RELATIONS, self.degrees[found]

    def source(self, links: Array) -> Array:
        """The concept that each link leaves."""
        return np.asarray(self.slot[links] // _SLOTS)

    def links_of(self, concepts: Array) -> Array:
        """All the links that leave the concepts."""
        return spread(*(bound.ravel() for bound in self.leaving(concepts, ALL_SLOTS)))[0]

    def leaving(self, concepts: Array, slots: Array) -> tuple[Array, Array]:
        """Where each concept's links start and end, for each range in `slots[k, 2]`: [n, k]."""
        bounds = (concepts[:, None, None] * _SLOTS + slots).astype(self.slot.dtype)
        found = self.slot.searchsorted(bounds)
        return found[..., 0], found[..., 1]


def heading_relation(index: Index) -> int:
    """The relation of two concepts that are MeSH headings of one paper."""
    return 2 * len(index.predicates)


def graph_of(index: Index, filters: Filters) -> Graph:
    """The graph of the evidence that the filters let in. The unfiltered one is kept."""
    documents = np.flatnonzero(index.papers.live)
    if not (filters.since or filters.studies or filters.not_tested_in or filters.mentioning):
        return Graph(
            **index.cached("links-2", lambda: link(index, index.claims.support, documents))
        )
    rows = index.claims.rows
    support = index.claims.count(rows.supporting & admitted_rows(index, filters, rows))
    return Graph(**link(index, support, admitted_papers(index, filters, documents)))


def link(index: Index, support: Array, documents: Array) -> Arrays:
    """The arrays of the graph of the claims with `support` and the headings of `documents`."""
    parts = zip(_stated(index, support), _indexed(index, documents), strict=True)
    source, target, relation, weight, claim = map(np.concatenate, parts)
    slot = source.astype(np.int64) * _SLOTS + index.vocabulary.types[target]
    slot[claim < 0] += HEADING_SLOTS
    order = sort_order(slot)
    order = order[~index.generic[target[order]]]
    named, stated = _named(index, documents), claim >= 0
    ends = [
        source[stated].astype(np.int64) * RELATIONS + relation[stated],
        named.astype(np.int64) * RELATIONS + heading_relation(index),
    ]
    keys, degrees = np.unique(np.concatenate(ends), return_counts=True)
    return {
        "ends": keys,
        "degrees": degrees.astype(np.float32),
        "slot": slot[order],
        "target": target[order].astype(np.int32),
        "relation": relation[order].astype(np.int16),
        "weight": weight[order].astype(np.float32),
        "claim": claim[order].astype(np.int32),
    }


def _stated(index: Index, support: Array) -> tuple[Array, ...]:
    """The claims that more papers support than deny. Degrees count each relation apart."""
    claims = index.claims
    kept = np.flatnonzero((support > _denials(index)) & (claims.subject != claims.object))
    source = np.concatenate([claims.object[kept], claims.subject[kept]])
    to_subject = 2 * claims.predicate[kept].astype(np.int32)
    relation = np.concatenate([to_subject, inverse(index, to_subject)])
    strength = np.log2(1 + support[kept], dtype=np.float32)
    keys = source.astype(np.int64) * heading_relation(index) + relation
    degrees = _totals(keys, np.tile(strength, 2)).reshape(2, -1)
    weight = strength * degrees.prod(axis=0) ** -_DAMPING
    return source, np.roll(source, len(kept)), relation, np.tile(weight, 2), np.tile(kept, 2)


def _totals(keys: Array, values: Array) -> Array:
    """For each entry, the sum of the values that share its key."""
    order = sort_order(keys)
    groups = np.empty(len(keys), np.int32)
    groups[order] = np.cumsum(np.diff(keys[order], prepend=0) > 0)
    return np.asarray(np.bincount(groups, values)[groups], np.float32)


def _denials(index: Index) -> Array | int:
    rows = index.claims.rows
    denying = (rows.stance == DENIES) & ~rows.retracted
    return index.memo("denials", lambda: index.claims.count(denying)) if denying.any() else 0


def _named(index: Index, documents: Array) -> Array:
    """Each concept, once for every one of the documents that mentions it."""
    mentions = index.papers.mentions
    return np.asarray(mentions.concept[np.isin(mentions.document, documents, kind="table")])


def _indexed(index: Index, documents: Array) -> tuple[Array, ...]:
    """Each heading's strongest links to the others of its papers."""
    headings, papers = index.papers.headings, index.papers
    wanted = np.zeros(len(papers), bool)
    wanted[documents] = True
    kept = (wanted & ~papers.retracted)[headings.document] & ~index.generic[headings.concept]
    if not kept.any():
        return (np.zeros(0, np.int32),) * 5
    from scipy.sparse import csr_array  # slow to import, and needed only to build

    concepts, topic = np.unique(headings.concept[kept], return_inverse=True)
    indexed = csr_array((np.ones(len(topic), np.float32), (topic, headings.document[kept])))
    damping = ((np.bincount(topic) + _FEW_PAPERS) ** -_DAMPING).astype(np.float32)
    indexed = csr_array(indexed * damping[:, None])
    shared = indexed @ indexed.T
    shared.setdiag(0)
    for row in np.flatnonzero(np.diff(shared.indptr) > _MOST_SHARED).tolist():
        weights = shared.data[shared.indptr[row] : shared.indptr[row + 1]]
        weights[weights < weights[best(weights, _MOST_SHARED)[-1]]] = 0
    pairs = shared.maximum(shared.T).sorted_indices().tocoo()
    ones = np.ones(pairs.nnz, np.int32)
    return (
        concepts[pairs.row],
        concepts[pairs.col],
        ones * heading_relation(index),
        pairs.data,
        -ones,
    )
