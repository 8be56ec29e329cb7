"""Harms that an abstract attributes to a chemical without saying so in one clause.

A case report names the drug in its title and the harm three sentences later. Four linear models
read the words, and boosted trees weigh their scores against how prominent and how close the two
concepts are. What they find is always hedged, as no sentence states it.
"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from psi_qa.extraction.candidates import Candidate, Proposer
from psi_qa.extraction.harm_features import Abstract, Topic, abstract_words, closest
from psi_qa.extraction.lineage import Lineage
from psi_qa.extraction.models import Linear, load_forest, load_linear, probability
from psi_qa.extraction.sections import Sentence
from psi_qa.records import Predication

VIEWS = ("abstract", "culprit", "harm", "pair")
ABOUT_HARM = -2.5  # log odds; most abstracts score below it, and are not read any further
KEPT = 0.3
LONGEST_ABSTRACT = 40  # sentences; of a longer text, only so many are read
_LONGEST_PASSAGE = 2000  # characters
_OPPOSED = ("TREATS", "PREVENTS")


class HarmFinder:
    """Finds the chemical that an abstract blames, and what for."""

    def __init__(self, proposer: Proposer, lineage: Lineage) -> None:
        self._proposer, self._lineage = proposer, lineage

    def find(
        self,
        text: str,
        sentences: Sequence[Sentence],
        candidates: Sequence[Candidate],
        stated: Sequence[Predication],
    ) -> Iterator[Predication]:
        """A hedged CAUSES for each likely pair on which no `stated` claim has the last word."""
        sentences = sentences[:LONGEST_ABSTRACT]
        settled = {(each.subject.concept, each.object.concept) for each in stated if _settles(each)}
        for (chemical, disorder), confidence in self._score(text, sentences, candidates):
            if confidence >= KEPT and (chemical.concept, disorder.concept) not in settled:
                yield from self._claim(text, sentences, chemical, disorder, confidence)

    def _score(
        self, text: str, sentences: Sequence[Sentence], candidates: Sequence[Candidate]
    ) -> Iterator[tuple[tuple[Topic, Topic], float]]:
        types = {mention.concept.type for sentence in sentences for mention in sentence.mentions}
        if "chemical" not in types or types.isdisjoint(("disease", "symptom")):
            return
        models = {view: load_linear(view) for view in VIEWS}
        about_harm = models["abstract"].log_odds(abstract_words(text, sentences))
        if about_harm >= ABOUT_HARM:
            abstract = Abstract(text, sentences, candidates, self._lineage)
            if pairs := abstract.pairs():
                scores = load_forest("harms").log_odds(pair_rows(abstract, about_harm, models))
                yield from zip(pairs, map(probability, scores.tolist()), strict=True)

    def _claim(
        self,
        text: str,
        sentences: Sequence[Sentence],
        chemical: Topic,
        disorder: Topic,
        confidence: float,
    ) -> Iterator[Predication]:
        """The claim at its shortest passage, if any sentence reports that the disorder occurred."""
        reported = [
            p for p in disorder.places if self._proposer.reports(text, sentences[p[0]], p[1])
        ]
        if reported:
            (i, subject), (j, object_) = closest(chemical.places, reported)
            start, end = sentences[min(i, j)].start, sentences[max(i, j)].end
            if end - start <= _LONGEST_PASSAGE:
                yield Predication(
                    subject, "CAUSES", object_, "hedges", round(confidence, 3), start, end
                )


def pair_rows(abstract: Abstract, about_harm: float, models: Mapping[str, Linear]) -> np.ndarray:
    """The numbers that the trees read, one row for each of `abstract.pairs()`."""
    chemicals = _topic_rows(abstract, abstract.chemicals, models["culprit"])
    disorders = _topic_rows(abstract, abstract.disorders, models["harm"])
    pairs = abstract.pairs()
    scores = [models["pair"].log_odds(abstract.pair_words(*pair)) for pair in pairs]
    width = len(disorders)
    rows = []
    for at, (pair, score) in enumerate(zip(pairs, scores, strict=True)):
        i, j = divmod(at, width)
        best = max(scores[i * width : (i + 1) * width]), max(scores[j::width])
        together = (
            about_harm,
            score,
            score - best[0],
            score - best[1],
            chemicals[i][0] + disorders[j][0],
        )
        rows.append([*together, *best, *chemicals[i], *disorders[j], *abstract.pair_numbers(*pair)])
    return np.array(rows)


def _topic_rows(abstract: Abstract, topics: list[Topic], model: Linear) -> list[list[float]]:
    scores = [model.log_odds(abstract.topic_words(topic)) for topic in topics]
    return [
        [score, score - max(scores), *abstract.topic_numbers(topic, topics)]
        for topic, score in zip(topics, scores, strict=True)
    ]


def _settles(claim: Predication) -> bool:
    if claim.predicate == "CAUSES":
        return claim.stance != "mentions"
    return claim.predicate in _OPPOSED and claim.stance == "affirms"
