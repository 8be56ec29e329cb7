"""Fits the models of the harms that a whole abstract reports, into psi_qa/extraction/weights/.

    python -m benchmarks.train_harms DATA_FOLDER

It needs the `train` extra. Run it after any change to the words, patterns, features or vocabulary.
"""

import json
import random
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.extraction_data import bc5cdr, is_held_out, pubmed, starter_vocabulary
from benchmarks.extraction_fitting import FOLDS, Example, fit_forest, fit_linear, fit_without, save
from benchmarks.train_extraction import Reader
from psi_qa.extraction.harm_features import Abstract, Topic, abstract_words
from psi_qa.extraction.harms import ABOUT_HARM, LONGEST_ABSTRACT, VIEWS, pair_rows
from psi_qa.extraction.headings import read_headings
from psi_qa.extraction.models import WEIGHTS
from psi_qa.records import Document

ORDINARY_PAPERS = 6000
HARM_LOOSENESS = 0.1
INDEXING_WEIGHT, ORDINARY_WEIGHT = 0.3, 0.2


class Paper(NamedTuple):
    """An abstract, and the pairs of ids in which its chemical is known to cause its disorder."""

    words: set[str]
    abstract: Abstract
    harms: set[tuple[str, str]]
    weight: float
    fold: int


def read_paper(
    reader: Reader, document: Document, harms: set[tuple[str, str]], weight: float
) -> Paper:
    found, candidates = reader.read(document)
    text, found = document.text, found[:LONGEST_ABSTRACT]
    abstract = Abstract(text, found, candidates, reader.lineage)
    return Paper(abstract_words(text, found), abstract, harms, weight, document.pmid % FOLDS)


def harm_papers(reader: Reader, data: Path, documents: Sequence[Document]) -> Iterator[Paper]:
    """BC5CDR, the papers indexed with a chemical's harm, and ordinary papers as negatives."""
    for each in bc5cdr(data)[0]:
        harms = {(f"MESH:{first}", f"MESH:{second}") for _, first, second in each.relations}
        yield read_paper(reader, each.document, harms, 1)
    for number, document in enumerate(documents):
        if any("chemically induced" in each.qualifiers for each in document.headings):
            indexed = read_headings(reader.vocabulary, document)[1]
            harms = {
                (p.subject.concept.id, p.object.concept.id)
                for p in indexed
                if p.predicate == "CAUSES"
            }
            paper = read_paper(reader, document, harms, INDEXING_WEIGHT)
            if any(_is_harm(paper, pair) for pair in paper.abstract.pairs()):
                yield paper
        elif number < ORDINARY_PAPERS:
            yield read_paper(reader, document, set(), ORDINARY_WEIGHT)


def view_examples(view: str, paper: Paper) -> Iterator[Example]:
    """What one of the four linear models learns from a paper."""
    abstract = paper.abstract
    if view == "abstract":
        found = [(paper.words, bool(paper.harms))]
    elif view == "pair":
        found = ((abstract.pair_words(*x), _is_harm(paper, x)) for x in abstract.pairs())
    else:
        end = ("culprit", "harm").index(view)
        known, topics = (
            {pair[end] for pair in paper.harms},
            (abstract.chemicals, abstract.disorders),
        )
        found = ((abstract.topic_words(each), each.concept.id in known) for each in topics[end])
    weight = 1 if view == "abstract" else paper.weight
    return (Example(features, label, weight, paper.fold) for features, label in found)


def fit_harms(papers: Sequence[Paper]) -> tuple[dict[str, dict[str, int]], list[Example]]:
    """The linear models, and rows for the trees, scored by models that never saw their paper."""
    examples = {view: [x for each in papers for x in view_examples(view, each)] for view in VIEWS}
    rows = []
    for fold in range(FOLDS):
        models = {view: fit_without(fold, examples[view], HARM_LOOSENESS) for view in VIEWS}
        for paper in (each for each in papers if each.fold == fold):
            if (score := models["abstract"].log_odds(paper.words)) >= ABOUT_HARM:
                for pair, row in pair_rows(paper.abstract, score, models).items():
                    rows.append(Example(row, _is_harm(paper, pair), paper.weight, fold))
    return {view: fit_linear(examples[view], HARM_LOOSENESS) for view in VIEWS}, rows


def _is_harm(paper: Paper, pair: tuple[Topic, Topic]) -> bool:
    return (pair[0].concept.id, pair[1].concept.id) in paper.harms


def main(data: Path) -> None:
    reader = Reader(starter_vocabulary())
    documents = [each for each in pubmed() if not is_held_out(each)]
    random.Random(0).shuffle(documents)
    views, rows = fit_harms([x for x in harm_papers(reader, data, documents) if x.abstract.pairs()])
    for view, weights in views.items():
        save(view, weights)
    (WEIGHTS / "harms.json").write_text(json.dumps(fit_forest(rows), separators=(",", ":")))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
