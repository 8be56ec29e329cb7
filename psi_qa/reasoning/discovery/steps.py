"""From links of the graph to the cited steps and the words that a reply shows."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from urllib.parse import urlencode

import numpy as np

from psi_qa.reasoning.citing import passage_evidence
from psi_qa.reasoning.discovery.graph import INDEXED_WITH, Graph
from psi_qa.reasoning.scope import admitted_papers
from psi_qa.reasoning.ties import cited_steps
from psi_qa.reasoning.wording import pubmed_query
from psi_qa.records import Concept, Evidence, Filters, Passage, Step
from psi_qa.records.words import claim_words
from psi_qa.store.arrays import Array
from psi_qa.store.index import Index

Path = tuple[Step, ...]
WEAKER_LINKS = (
    '"Is indexed with" means only that one paper has both as MeSH headings: '
    "a weaker link than a claim, with no direction."
)


def cite_paths(
    index: Index, graph: Graph, groups: Sequence[Array], filters: Filters, *, backward: bool
) -> list[tuple[Path, ...]]:
    """Each group of paths `[n, 3]` as cited steps: from the cue on, or `backward` to it."""
    links = np.unique(np.concatenate([np.zeros(0, int), *(group.ravel() for group in groups)]))
    links = links[links >= 0]
    claims = graph.claim[links]
    stated = cited_steps(index, claims[claims >= 0], filters)
    way = -1 if backward else 1
    ends = np.column_stack([graph.source(links), graph.target[links]])[:, ::way]
    steps = {
        link: stated[claim] if claim >= 0 else _indexed(index, pair, filters)
        for link, claim, pair in zip(links.tolist(), claims.tolist(), ends, strict=True)
    }
    return [
        tuple(tuple(steps[link] for link in path[::way] if link >= 0) for path in group.tolist())
        for group in groups
    ]


def path_words(path: Path) -> str:
    """A path as clauses."""
    return "; ".join(claim_words(step.subject, step.predicate, step.object) for step in path)


def path_evidence(paths: Sequence[Path]) -> tuple[Evidence, ...]:
    """The passages of the best path."""
    return tuple(piece for path in paths[:1] for step in path for piece in step.evidence)


def uses_headings(paths: Sequence[Path]) -> bool:
    """Whether a step of one of the paths is a pair of headings."""
    return any(step.predicate == INDEXED_WITH for path in paths for step in path)


def check_url(*concepts: Concept) -> str:
    """The PubMed search for papers that name the concepts together."""
    return f"https://pubmed.ncbi.nlm.nih.gov/?{urlencode({'term': pubmed_query(concepts)})}"


def _indexed(index: Index, pair: Array, filters: Filters) -> Step:
    """Two headings, citing the paper that is most about both."""
    papers, (first, second) = index.papers, map(index.concept, pair)
    sides = [papers.postings(pair[[end]], headings=True) for end in (0, 1)]
    shared = reduce(np.intersect1d, (side.document for side in sides))
    shared = admitted_papers(index, replace(filters, show_retracted=False), shared)
    prominence = np.zeros(len(papers))
    for found in *sides, papers.postings(pair):
        np.add.at(prominence, found.document, np.minimum(found.count, 2) + 2 * found.in_title)
    keys = (papers.paper[shared], -papers.year[shared], -prominence[shared])
    paper = passage_evidence(index, int(shared[np.lexsort(keys)[0]]), Passage(0, 0, 0))
    lead = f"{paper.title} [MeSH headings include: ".lstrip()
    passage = f"{lead}{first.name}; {second.name}]"
    marks = (
        (len(lead), len(lead + first.name)),
        (len(passage) - len(second.name) - 1, len(passage) - 1),
    )
    evidence = replace(paper, passage=passage, highlights=marks, basis="indexing")
    return Step(first, INDEXED_WITH, second, (evidence,))
