"""General relatedness, from the RRI space, which is built on first need."""

import re
from collections import defaultdict
from itertools import count

import numpy as np

from psi_qa.reasoning.relation import NAMED
from psi_qa.reasoning.scope import may_answer, papers_naming
from psi_qa.records import Answer, Concept, Reading, Reply
from psi_qa.store.arrays import Array, Arrays
from psi_qa.store.index import Index
from psi_qa.text import counted, listed
from psi_qa.vectors.rri import Occurrences, RriSpace
from psi_qa.vectors.scoring import best

_WORD = re.compile(r"\w+")


def related(index: Index, reading: Reading, top: int) -> Reply:
    """The concepts that occur in documents most like the cue's. No relation is implied."""
    cue = reading.concepts[0]
    cosines = relatedness(index, cue) * may_answer(index, reading, index.members)
    answers = tuple(
        _answer(index, cue, index.concept(index.members[member]), float(cosines[member]))
        for member in best(cosines, top)
        if cosines[member] > 0
    )
    names = listed([answer.concept.name for answer in answers[:NAMED]])
    return Reply(
        "similar",
        f"Written of in the same words as {cue.name}: {names}."
        if answers
        else f"This index has no claim about {cue.name} to place it by.",
        reading,
        answers,
        notes=("These share a topic. That is no evidence of any relation.",) * bool(answers),
        explanation=("The order is the cosine in the Reflective Random Indexing space.",),
    )


def relatedness(index: Index, cue: Concept) -> Array:
    """The RRI cosine of the cue with each member of the PSI space, but 0 with itself."""
    (member,) = index.member_numbers(np.array([cue.number]))
    if member < 0:
        return np.zeros(len(index.members))
    cosines = RriSpace(**index.cached("rri-1", lambda: _encode(index))).relatedness(member)
    cosines[member] = 0
    return cosines


def _answer(index: Index, cue: Concept, concept: Concept, cosine: float) -> Answer:
    papers = len(papers_naming(index, [cue, concept]))
    note = f"Named together in {counted(papers, 'paper')}." if papers else ""
    return Answer(concept, "RELATED_TO", "hypothesis", score=round(cosine, 4), cue=cue, note=note)


def _encode(index: Index) -> Arrays:
    """As in the paper, a concept occurs in a document each time that a predication there has it.

    Where there is no text, the document's concepts are its terms.
    """
    claims, papers = index.claims, index.papers
    supported = np.flatnonzero(claims.support)
    rows, owners = claims.rows_of(supported)
    kept = claims.rows.supporting[rows]
    rows, owners = rows[kept], owners[kept]
    paper, position = claims.rows.paper[rows], claims.rows.document[rows]
    # A claim from no paper is a document by itself, numbered past every paper.
    keys = np.where(paper == 0, paper.max(initial=0) + 1 + owners, paper)
    _, first, documents = np.unique(keys, return_index=True, return_inverse=True)
    ends = [
        index.member_numbers(end[supported]).astype(np.int32)[owners]
        for end in (claims.subject, claims.object)
    ]
    concepts = Occurrences(np.tile(documents.astype(np.int32), 2), np.concatenate(ends))
    textless = np.tile(position < 0, 2)
    numbers: dict[str, int] = defaultdict(count(len(index.members)).__next__)
    with_text = np.flatnonzero(position[first] >= 0)
    words = [
        np.array(
            [numbers[word] for word in _WORD.findall(papers.document(at).text.lower())], np.int32
        )
        for at in position[first[with_text]].tolist()
    ]
    terms = Occurrences(
        np.concatenate(
            [
                concepts.documents[textless],
                with_text.astype(np.int32).repeat([len(w) for w in words]),
            ]
        ),
        np.concatenate([concepts.items[textless], *words]),
    )
    names = [*index.vocabulary.ids(index.members), *numbers]
    size, seed = len(index.members), index.manifest.seed
    return RriSpace.encode(names, terms, concepts, count=size, seed=seed).arrays()
