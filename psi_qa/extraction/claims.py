"""The predications that a document's sentences make."""

from collections.abc import Iterator, Sequence
from itertools import product

from psi_qa.extraction.grammar import grammar
from psi_qa.extraction.patterns import Match, Matcher
from psi_qa.extraction.sections import Sentence
from psi_qa.extraction.skeleton import LONGEST_SENTENCE, Sketcher
from psi_qa.extraction.stance import StanceReader
from psi_qa.records import Mention, Predication
from psi_qa.vocabulary.vocabulary import Vocabulary


class ClaimFinder:
    """Applies the patterns to each sentence."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._generic = vocabulary.generic
        self._words = grammar().symbols
        self._sketcher = Sketcher(grammar())
        self._matchers = Matcher(grammar(), "words"), Matcher(grammar(), "phrases")
        self._stances = StanceReader(grammar())

    def find(self, text: str, sentences: Sequence[Sentence]) -> list[Predication]:
        """One predication for each claim of each sentence."""
        found: dict[tuple[int, str, str, str], Predication] = {}
        for sentence in sentences:
            for match in self._matches(text, sentence):
                stance = self._stances.stance(match, sentence.section)
                name = match.pattern.predicate.name
                for subject, object_ in _pairs(match):
                    found.setdefault(
                        (sentence.start, subject.concept.id, name, object_.concept.id),
                        Predication(
                            subject, name, object_, stance, 0.8, sentence.start, sentence.end
                        ),
                    )
        return list(found.values())

    def _matches(self, text: str, sentence: Sentence) -> Iterator[Match]:
        mentions = [m for m in sentence.mentions if self._is_argument(text, m)]
        if len(mentions) > 1 and sentence.end - sentence.body <= LONGEST_SENTENCE:
            skeletons = self._sketcher.sketch(text, sentence.body, sentence.end, mentions)
            for matcher, skeleton in zip(self._matchers, skeletons, strict=True):
                yield from matcher.matches(skeleton)

    def _is_argument(self, text: str, mention: Mention) -> bool:
        concept = mention.concept
        if text[mention.start : mention.end].lower() in self._words:
            return False
        if concept.type == "other":
            return not concept.id.startswith("MESH:")
        return (
            concept.type == "population" or concept.number < 0 or not self._generic[concept.number]
        )


def _pairs(match: Match) -> Iterator[tuple[Mention, Mention]]:
    predicate, skeleton = match.pattern.predicate, match.skeleton
    subjects, objects = skeleton.mentions_at(match.subject), skeleton.mentions_at(match.object)
    for subject, object_ in product(subjects, objects):
        if (
            subject.concept.id != object_.concept.id
            and (subject.concept.type in predicate.subjects or subject.concept.type == "other")
            and (object_.concept.type in predicate.objects or object_.concept.type == "other")
        ):
            yield subject, object_
