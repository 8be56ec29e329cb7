"""Fits the extractor's models, and writes them to psi_qa/extraction/weights/.

    python -m benchmarks.train_extraction DATA_FOLDER

It needs the `train` extra. Run it after any change to the words, patterns, features or vocabulary.
"""

import json
import random
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.extraction_data import bc5cdr, is_held_out, open_texts, pubmed, starter_vocabulary
from benchmarks.extraction_fitting import Example, fit_forest, fit_linear
from psi_qa.extraction.candidates import Candidate, Proposer
from psi_qa.extraction.claim_features import claim_features
from psi_qa.extraction.claims import informative
from psi_qa.extraction.harm_features import Abstract, Topic, abstract_words
from psi_qa.extraction.harms import ABOUT_HARM, LONGEST_ABSTRACT, VIEWS, pair_rows
from psi_qa.extraction.headings import read_headings
from psi_qa.extraction.lineage import Lineage
from psi_qa.extraction.models import WEIGHTS, Linear, probability
from psi_qa.extraction.sections import Sentence, read_sentences
from psi_qa.records import Document
from psi_qa.text import sentences
from psi_qa.vocabulary.linker import Linker
from psi_qa.vocabulary.vocabulary import Vocabulary

LABELS = Path(__file__).with_name("extraction_labels.tsv")
FOLDS = 5
ORDINARY_PAPERS = 6000
CLAIM_LOOSENESS, HARM_LOOSENESS = 0.25, 0.1
# Beside a label that was given by reading, which weighs 1.
INDEXING_WEIGHT, ORDINARY_WEIGHT = 0.3, 0.2


class Paper(NamedTuple):
    """An abstract, and the pairs of ids in which its chemical is known to cause its disorder."""

    words: set[str]
    abstract: Abstract
    harms: set[tuple[str, str]]
    weight: float
    fold: int


class Reader:
    """Takes a document through the extractor's steps that need no model."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary, self.lineage = vocabulary, Lineage(vocabulary)
        self._linker, self._proposer = Linker(vocabulary), Proposer(self.lineage)

    def read(self, document: Document) -> tuple[list[Sentence], list[Candidate]]:
        text = document.text
        found = list(read_sentences(text, sentences(text), self._linker.link(text), document.title))
        return found, self._proposer.propose(text, found)

    def claims(self, document: Document) -> Iterator[tuple[Candidate, tuple[str, str, str]]]:
        for each in informative(self.read(document)[1], self.lineage):
            first, second = each.subject.mention.concept.id, each.object.mention.concept.id
            yield each, (first, each.match.pattern.predicate.name, second)

    def paper(self, document: Document, harms: set[tuple[str, str]], weight: float) -> Paper:
        found, candidates = self.read(document)
        text, found = document.text, found[:LONGEST_ABSTRACT]
        abstract = Abstract(text, found, candidates, self.lineage)
        return Paper(abstract_words(text, found), abstract, harms, weight, document.pmid % FOLDS)


def labelled_claims(reader: Reader, data: Path) -> Iterator[Example]:
    """A label is "right", "wrong", or "unasserted": the relation is there, but is not affirmed."""
    rows = [line.split("\t") for line in LABELS.read_text("utf-8").splitlines()[1:]]
    labels = {tuple(row[:-1]): row[-1] for row in rows}
    texts = open_texts(data)
    for number, name in enumerate(sorted({row[0] for row in rows})):
        for each, claim in reader.claims(texts[name]):
            if label := labels.get((name, str(each.end), *claim)):
                is_right = label == "right" or (label == "unasserted" and each.stance != "affirms")
                features = claim_features(texts[name].text, each, reader.lineage)
                yield Example(features, is_right, 1, number % FOLDS)


def indexed_claims(reader: Reader, documents: Sequence[Document]) -> Iterator[Example]:
    """Right where MeSH indexing implies the claim, and wrong where it implies another of the pair.

    They have a feature of their own, which takes up the difference in how often they are right.
    """
    for document in documents:
        indexed = read_headings(reader.vocabulary, document)[1]
        implied = {(p.subject.concept.id, p.predicate, p.object.concept.id) for p in indexed}
        pairs = {frozenset(claim[::2]) for claim in implied}
        for each, claim in reader.claims(document) if implied else ():
            if frozenset(claim[::2]) in pairs and claim[1] in ("TREATS", "CAUSES", "DIAGNOSES"):
                features = {*claim_features(document.text, each, reader.lineage), "(indexing)"}
                yield Example(features, claim in implied, INDEXING_WEIGHT, -1)


def harm_papers(reader: Reader, data: Path, documents: Sequence[Document]) -> Iterator[Paper]:
    """BC5CDR, the papers indexed with a chemical's harm, and ordinary papers as negatives."""
    for each in bc5cdr(data)[0]:
        harms = {(f"MESH:{first}", f"MESH:{second}") for _, first, second in each.relations}
        yield reader.paper(each.document, harms, 1)
    for number, document in enumerate(documents):
        if any("chemically induced" in each.qualifiers for each in document.headings):
            indexed = read_headings(reader.vocabulary, document)[1]
            harms = {
                (p.subject.concept.id, p.object.concept.id)
                for p in indexed
                if p.predicate == "CAUSES"
            }
            paper = reader.paper(document, harms, INDEXING_WEIGHT)
            if any(_is_harm(paper, pair) for pair in paper.abstract.pairs()):
                yield paper
        elif number < ORDINARY_PAPERS:
            yield reader.paper(document, set(), ORDINARY_WEIGHT)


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
        models = {view: _without(fold, examples[view], HARM_LOOSENESS) for view in VIEWS}
        for paper in (each for each in papers if each.fold == fold):
            if (score := models["abstract"].log_odds(paper.words)) >= ABOUT_HARM:
                for pair, row in pair_rows(paper.abstract, score, models).items():
                    rows.append(Example(row, _is_harm(paper, pair), paper.weight, fold))
    return {view: fit_linear(examples[view], HARM_LOOSENESS) for view in VIEWS}, rows


def calibration(examples: Sequence[Example]) -> Iterator[str]:
    """A table of how often labelled claims are right at each confidence, by cross-validation."""
    models = [_without(fold, examples, CLAIM_LOOSENESS) for fold in range(FOLDS)]
    labelled = [each for each in examples if each.fold >= 0]
    scores = np.array([probability(models[x.fold].log_odds(x.features)) for x in labelled])
    labels = np.array([each.label for each in labelled])
    yield "| Confidence | Claims | Mean confidence | Right |\n|---|---|---|---|"
    for low, high in ((0, 0.3), (0.3, 0.5), (0.5, 0.7), (0.7, 0.8), (0.8, 0.9), (0.9, 1)):
        band = (low < scores) & (scores <= high)
        means = f"{scores[band].mean():.2f} | {labels[band].mean():.2f}"
        yield f"| {low}–{high} | {band.sum()} | {means} |"


def _without(fold: int, examples: Sequence[Example], looseness: float) -> Linear:
    return Linear(fit_linear([each for each in examples if each.fold != fold], looseness))


def _is_harm(paper: Paper, pair: tuple[Topic, Topic]) -> bool:
    return (pair[0].concept.id, pair[1].concept.id) in paper.harms


def save(name: str, weights: dict[str, int]) -> None:
    lines = (f"{feature}\t{weight}\n" for feature, weight in weights.items() if weight)
    (WEIGHTS / f"{name}.tsv").write_text("".join(lines), "utf-8")


def main(data: Path) -> None:
    reader = Reader(starter_vocabulary())
    documents = [each for each in pubmed() if not is_held_out(each)]
    random.Random(0).shuffle(documents)
    claims = [*labelled_claims(reader, data), *indexed_claims(reader, documents)]
    save("claim", fit_linear(claims, CLAIM_LOOSENESS))
    print(*calibration(claims), sep="\n")
    views, rows = fit_harms([x for x in harm_papers(reader, data, documents) if x.abstract.pairs()])
    for view, weights in views.items():
        save(view, weights)
    (WEIGHTS / "harms.json").write_text(json.dumps(fit_forest(rows), separators=(",", ":")))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
