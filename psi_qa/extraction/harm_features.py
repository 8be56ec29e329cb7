"""What a whole abstract says about each pair of a chemical and a disorder, as features."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from psi_qa.extraction.candidates import Candidate
from psi_qa.extraction.lineage import Lineage
from psi_qa.extraction.sections import Sentence
from psi_qa.predicates import DISORDER
from psi_qa.records import Concept, Mention

_WORD = re.compile(r"[a-z]+|[,;:(]")
_CONTEXT = 30  # characters read on each side of a mention
_NEAR = 160  # characters between two mentions, beyond which the words between them say nothing
_MOST = 12  # chemicals, disorders, and mentions of each: further ones add nothing but time

Place = tuple[int, Mention]  # with the number of its sentence


@dataclass(eq=False)
class Topic:
    """A concept of one abstract, and where it is mentioned."""

    concept: Concept
    kinds: tuple[str, ...]  # its id, and those of its nearest ancestors
    places: list[Place]
    sentences: set[int]


def abstract_words(text: str, sentences: Sequence[Sentence]) -> set[str]:
    """The words of an abstract, and those of its first sentence once more."""
    title = [f"title {word}" for word in text[: sentences[0].end].lower().split()]
    return {*text[: sentences[-1].end].lower().split(), *title}


class Abstract:
    """The chemicals and disorders of a title and abstract."""

    def __init__(
        self,
        text: str,
        sentences: Sequence[Sentence],
        claims: Sequence[Candidate],
        lineage: Lineage,
    ) -> None:
        self._text, self._sentences, self._lineage = text, sentences, lineage
        topics = _topics(sentences, lineage)
        self.chemicals = _foremost([each for each in topics if each.concept.type == "chemical"])
        self.disorders = _foremost([each for each in topics if each.concept.type in DISORDER])
        self._ids = {each.concept.id for each in topics}
        self._above = {id for each in topics for id in lineage.ancestors(each.concept)}
        self._patterns: dict[tuple[str, str], list[str]] = defaultdict(list)
        for each in claims:
            first, second = each.subject.mention.concept.id, each.object.mention.concept.id
            pattern = each.match.pattern
            for key in ((first, second), (first, ""), ("", second)):
                self._patterns[key] += pattern.name, f"{pattern.predicate.name} {each.stance}"

    def pairs(self) -> list[tuple[Topic, Topic]]:
        """Each chemical with each disorder, row by row."""
        return list(product(self.chemicals, self.disorders))

    def topic_words(self, topic: Topic) -> set[str]:
        """The concept, its ancestors, the words beside it and the patterns that it is part of."""
        id = topic.concept.id
        found = {f"is {id}", id, *self._lineage.ancestors(topic.concept)}
        found.update([f"subject {name}" for name in self._patterns[id, ""]])
        found.update([f"object {name}" for name in self._patterns["", id]])
        for number, mention in topic.places[:_MOST]:
            sentence = self._sentences[number]
            start = max(sentence.start, mention.start - _CONTEXT)
            end = min(sentence.end, mention.end + _CONTEXT)
            left = ["", "", *self._words(start, mention.start)]
            right = [*self._words(mention.end, end), "", ""]
            found.update((f"{left[-1]} _", f"{left[-2]} {left[-1]} _", f"{left[-2]} . _"))
            found.update((f"_ {right[0]}", f"_ {right[0]} {right[1]}", f"_ . {right[1]}"))
        return found

    def pair_words(self, chemical: Topic, disorder: Topic) -> set[str]:
        """The pair and the classes above it, its patterns, and the words between close mentions."""
        found = {f"{first} {second}" for first in chemical.kinds for second in disorder.kinds}
        found.update(self._patterns[chemical.concept.id, disorder.concept.id])
        if chemical.sentences.isdisjoint(disorder.sentences):
            return found
        for (i, first), (j, second) in product(chemical.places[:_MOST], disorder.places[:_MOST]):
            if i == j and abs(first.start - second.start) < _NEAR:
                order = "then" if first.start < second.start else "after"
                words = self._words(min(first.end, second.end), max(first.start, second.start))
                found.update([f"{order} {word}" for word in (*words, min(len(words), 8))])
        return found

    def topic_numbers(self, topic: Topic, peers: list[Topic]) -> list[float]:
        """How prominent and how specific a concept is among its kind."""
        last, counts = len(self._sentences) - 1, [len(each.places) for each in peers]
        concept, count, first = topic.concept, len(topic.places), topic.places[0][0]
        ancestors = self._lineage.ancestors(concept)
        return [
            count,
            count / max(counts),
            count / sum(counts),
            len(peers),
            peers.index(topic),
            first,
            first / (last or 1),
            last - topic.places[-1][0],
            sum(each.places[0][0] == 0 for each in peers),
            concept.id in self._above,
            len(self._ids.intersection(ancestors)),
            len(ancestors),
            self._lineage.is_class(concept),
            max(mention.end - mention.start for _, mention in topic.places),
            *_tally(self._patterns[concept.id, ""] + self._patterns["", concept.id]),
        ]

    def pair_numbers(self, chemical: Topic, disorder: Topic) -> list[float]:
        """How often and how closely the two stand together, and in which patterns."""
        shared = chemical.sentences & disorder.sentences
        patterns = self._patterns[chemical.concept.id, disorder.concept.id]
        return [
            min([abs(i - j) for i in chemical.sentences for j in disorder.sentences]),
            len(shared),
            len(shared) / len(disorder.sentences),
            0 in shared,
            len(self._sentences) - 1 in shared,
            *_tally(patterns),
        ]

    def _words(self, start: int, end: int) -> list[str]:
        return _WORD.findall(self._text[start:end].lower())


def _tally(patterns: list[str]) -> tuple[int, ...]:
    helps = sum(name.startswith(("TREATS", "PREVENTS")) for name in patterns) if patterns else 0
    given = patterns.count("PROCESS_OF with") + patterns.count("PROCESS_OF modifier")
    return patterns.count("CAUSES affirms"), patterns.count("CAUSES hedges"), helps, given


def _topics(sentences: Sequence[Sentence], lineage: Lineage) -> list[Topic]:
    places: dict[Concept, list[Place]] = defaultdict(list)
    for number, sentence in enumerate(sentences):
        for mention in sentence.mentions:
            concept = mention.concept
            if concept.type in DISORDER and not lineage.is_generic(concept):
                places[lineage.heading(concept)].append((number, mention))
            elif concept.type == "chemical" and not lineage.is_generic(concept):
                places[concept].append((number, mention))
    return [
        Topic(concept, (concept.id, *lineage.ancestors(concept)[:2]), own, {n for n, _ in own})
        for concept, own in places.items()
    ]


def _foremost(topics: list[Topic]) -> list[Topic]:
    """The most mentioned, in text order."""
    kept = sorted(topics, key=lambda each: -len(each.places))[:_MOST]
    return [each for each in topics if each in kept]
