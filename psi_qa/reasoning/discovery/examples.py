"""Examples to learn from: the index's own known pairs, hidden and then looked for again.

A pair is hidden with every claim and paper that joins its ends, and the graph is built anew
without them. So its paths, degrees and likenesses are those of a pair that nobody has made yet.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from psi_qa.reasoning.discovery.features import Features, describe
from psi_qa.reasoning.discovery.graph import Graph, graph_of, link
from psi_qa.reasoning.discovery.novelty import Contents, unmet
from psi_qa.reasoning.discovery.patterns import Sought
from psi_qa.reasoning.discovery.reach import reach_from
from psi_qa.reasoning.scope import family
from psi_qa.records import Filters
from psi_qa.store.arrays import Array
from psi_qa.store.index import Index
from psi_qa.vectors.scoring import best

RIVALS = 100  # other candidates sampled for each cue
FEWEST = 40  # pairs that can be learned from
_FOLDS = 10
_MOST_CUES = 500
_WORK = 24_000_000  # links built and paths walked, after which no more pairs are hidden


@dataclass(frozen=True, slots=True)
class Example:
    """One cue's hidden answers and a sample of their rivals."""

    features: Features
    hidden: Array  # true for each candidate that is a hidden answer
    stands_for: Array  # how many rivals each sampled one represents
    grounds: Array  # by the stated patterns


def examples(index: Index, sought: Sought) -> Iterator[Example]:
    """An example for each cue whose hidden answers have paths, until the work is spent."""
    random, work = np.random.default_rng(index.manifest.seed), 0
    for fold in folds(index, sought, random):
        graph = hide(index, fold)
        work += len(graph.target)
        for cues, answers in fold:
            example, paths = _example(index, graph, sought, cues, answers, random)
            yield from [example] if example else []
            if (work := work + paths + 10_000) > _WORK + len(graph.target):
                return


def folds(
    index: Index, sought: Sought, random: np.random.Generator
) -> Iterator[list[tuple[Array, Array]]]:
    """A tenth of the known pairs at a time, in random order: each cue's family, and its answers."""
    graph, forms = graph_of(index, Filters()), index.vocabulary.form_group
    links = np.flatnonzero(graph.relation == sought.relation(index))
    links = links[~index.generic[graph.source[links]]]
    keys = np.unique(
        forms[graph.source[links]].astype(np.int64) * len(forms) + forms[graph.target[links]]
    )
    if len(keys) < FEWEST:
        return
    for part in np.array_split(random.permutation(keys), _FOLDS):
        cue, answer = np.divmod(part[: 4 * _MOST_CUES], len(forms))
        yield [
            (family(index, index.concept(one)), _forms(index, answer[cue == one]))
            for one in islice(dict.fromkeys(cue.tolist()), _MOST_CUES)
        ]


def hide(index: Index, pairs: list[tuple[Array, Array]]) -> Graph:
    """The graph as it would be if nothing joined the two sides of any pair."""
    claims, papers, contents = index.claims, index.papers, Contents.of(index)
    shared = np.concatenate([np.intersect1d(*map(contents.naming, pair), True) for pair in pairs])
    support = claims.count(claims.rows.supporting & ~np.isin(claims.rows.paper, shared))
    for cues, answers in pairs:
        support[claims.between(cues, answers)] = support[claims.between(answers, cues)] = 0
    documents = np.flatnonzero(papers.live & ~papers.retracted & ~np.isin(papers.paper, shared))
    return Graph(**link(index, support, documents))


def _forms(index: Index, concepts: Array) -> Array:
    return np.array([form for one in concepts.tolist() for form in index.vocabulary.forms(one)])


def _example(
    index: Index,
    graph: Graph,
    sought: Sought,
    cues: Array,
    answers: Array,
    random: np.random.Generator,
) -> tuple[Example | None, int]:
    """The example, if an answer has a path, and the number of paths that it took."""
    wanted = unmet(index, cues)
    wanted[answers] = True
    reach = reach_from(index, graph, sought, cues, wanted)
    grounds, is_answer = reach.total(reach.worth), np.isin(reach.concepts, answers)
    found = np.flatnonzero(is_answer & (grounds > 0))
    found = found[np.argsort(-grounds[found], kind="stable")]
    found = found[
        np.unique(index.vocabulary.form_group[reach.concepts[found]], return_index=True)[1]
    ]
    if not len(found):
        return None, len(reach.paths)
    rivals, stands_for = _sample(reach.promise() * ~is_answer, random)
    rows = np.union1d(found, rivals)
    features = describe(reach, rows)
    return Example(features, is_answer[rows], stands_for[rows], grounds[rows]), len(reach.paths)


def _sample(promise: Array, random: np.random.Generator) -> tuple[Array, Array]:
    """Priority sampling: the likelier rivals mostly, with weights that keep sums unbiased."""
    priority = promise / (1 - random.random(len(promise)))
    order = best(priority, RIVALS + 1)
    threshold = priority[order[RIVALS:]].sum()
    return order[:RIVALS][promise[order[:RIVALS]] > 0], np.maximum(
        threshold / promise.clip(1e-20), 1
    )
