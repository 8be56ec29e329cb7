"""Harms that an abstract attributes to a chemical without saying so in one clause.

A case report names the drug in its title and the harm three sentences later. Four linear models
read the words, and boosted trees weigh their scores against how prominent and how close the two
concepts are. What they find is always hedged, as no sentence states it.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product

import numpy as np

from psi_qa.extraction.candidates import Candidate, Proposer
from psi_qa.extraction.harm_features import Abstract, Place, Topic, abstract_words
from psi_qa.extraction.lineage import Lineage
from psi_qa.extraction.models import Linear, load_forest, load_linear, probability
from psi_qa.extraction.sections import Sentence
from psi_qa.predicates import DISORDER
from psi_qa.records import Mention, Predication

VIEWS = ("abstract", "culprit", "harm", "pair")
ABOUT_HARM = -1.5  # log odds; most abstracts score below it, and are not read any further
_SUSPECT = -2.0  # likewise for each chemical and disorder
KEPT = 0.27
LONGEST_ABSTRACT = 40  # sentences; of a longer text, only so many are read
_SHORTEST_ABSTRACT = 3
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
        if (
            len(sentences) < _SHORTEST_ABSTRACT
            or "chemical" not in types
            or types.isdisjoint(DISORDER)
        ):
            return
        models = {view: load_linear(view) for view in VIEWS}
        about_harm = models["abstract"].log_odds(abstract_words(text, sentences))
        if about_harm >= ABOUT_HARM:
            abstract = Abstract(text, sentences, candidates, self._lineage)
            if rows := pair_rows(abstract, about_harm, models):
                scores = load_forest("harms").log_odds(np.array(list(rows.values())))
                yield from zip(rows, map(probability, scores.tolist()), strict=True)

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
            (i, subject), (j, object_) = min(product(chemical.places, reported), key=_distance)
            start, end = sentences[min(i, j)].start, sentences[max(i, j)].end
            harm = Mention(disorder.concept, object_.start, object_.end)
            if end - start <= _LONGEST_PASSAGE:
                yield Predication(
                    subject, "CAUSES", harm, "hedges", round(confidence, 3), start, end
                )


def pair_rows(
    abstract: Abstract, about_harm: float, models: Mapping[str, Linear]
) -> dict[tuple[Topic, Topic], list[float]]:
    """The numbers that the trees read, for each pair of a suspect chemical and a possible harm."""
    floor = _SUSPECT - max(about_harm, 0) / 2  # a paper that is plainly on a harm must name one
    chemicals = _topic_rows(abstract, abstract.chemicals, models["culprit"], floor)
    disorders = (
        _topic_rows(abstract, abstract.disorders, models["harm"], floor) if chemicals else {}
    )
    scores = {
        pair: models["pair"].log_odds(abstract.pair_words(*pair))
        for pair in product(chemicals, disorders)
    }
    rows = {}
    for (chemical, disorder), score in scores.items():
        first, second = chemicals[chemical], disorders[disorder]
        best = [
            max(value for pair, value in scores.items() if end in pair)
            for end in (chemical, disorder)
        ]
        overall = [about_harm, score, score - best[0], score - best[1], first[0] + second[0], *best]
        rows[chemical, disorder] = (
            overall + first + second + abstract.pair_numbers(chemical, disorder)
        )
    return rows


def _topic_rows(
    abstract: Abstract, topics: list[Topic], model: Linear, floor: float
) -> dict[Topic, list[float]]:
    scores = [model.log_odds(abstract.topic_words(topic)) for topic in topics]
    return {
        topic: [score, score - max(scores), *abstract.topic_numbers(topic, topics)]
        for topic, score in zip(topics, scores, strict=True)
        if score >= floor
    }


def _settles(claim: Predication) -> bool:
    if claim.predicate == "CAUSES":
        return claim.stance != "mentions"
    return claim.predicate in _OPPOSED and claim.stance == "affirms"


def _distance(places: tuple[Place, Place]) -> tuple[int, int]:
    (i, first), (j, second) = places
    return abs(i - j), abs(first.start - second.start)
