"""The claims that the patterns propose, for the scorer to judge."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from psi_qa.extraction.grammar import FIRST_MENTION, grammar
from psi_qa.extraction.lineage import Lineage
from psi_qa.extraction.patterns import Match, Matcher
from psi_qa.extraction.sections import Sentence
from psi_qa.extraction.skeleton import LONGEST_SENTENCE, Sketcher
from psi_qa.extraction.stance import StanceReader
from psi_qa.predicates import DISORDER, SUBSTANCE
from psi_qa.records import Mention, Stance

_MOST_PAIRS = 60  # two long lists are a table in prose, and do not pair off one with another
_ALIKE = (DISORDER, SUBSTANCE)


class Argument(NamedTuple):
    """A mention, the symbols on each side of it, and the length of the list that it stands in."""

    mention: Mention
    before: str
    after: str
    listed: int


class Candidate(NamedTuple):
    """A claim that a pattern finds in `text[start:end]`."""

    match: Match
    subject: Argument
    object: Argument
    stance: Stance
    section: str
    start: int
    end: int


class Proposer:
    """Applies the patterns to each sentence of a document."""

    def __init__(self, lineage: Lineage) -> None:
        self._lineage = lineage
        self._symbols = grammar().symbols
        self._types = grammar().members("Concept")
        self._relief = grammar().members("Relief")
        self._dual = grammar().members("Dual")
        self._sketcher = Sketcher(grammar())
        self._matchers = Matcher(grammar(), "words"), Matcher(grammar(), "phrases")
        self._stances = StanceReader(grammar())

    def propose(self, text: str, sentences: Sequence[Sentence]) -> list[Candidate]:
        """Every candidate, in text order."""
        found = [each for sentence in sentences for each in self._read(text, sentence, sentences)]
        if any(map(_is_practice, found)) and self._ends_in_failure(text, sentences):
            return [c._replace(stance="mentions") if _is_practice(c) else c for c in found]
        return found

    def reports(self, text: str, sentence: Sentence, mention: Mention) -> bool:
        """Whether a sentence tells of the mention as a fact: not as an aim, a belief or absent."""
        if sentence.section == "aims" or sentence.end - sentence.body > LONGEST_SENTENCE:
            return False
        before, after = text[sentence.body : mention.start], text[mention.end : sentence.end]
        return self._stances.reports(self._sketcher.words(before), self._sketcher.words(after))

    def _read(
        self, text: str, sentence: Sentence, sentences: Sequence[Sentence]
    ) -> Iterator[Candidate]:
        mentions = self._arguments(text, sentence)
        is_last = sentence.end >= sentences[-min(len(sentences), 3)].end
        if len(mentions) < 2 - is_last or sentence.end - sentence.body > LONGEST_SENTENCE:
            return
        skeletons = self._sketcher.sketch(text, sentence.body, sentence.end, mentions)
        types = self._types.intersection(skeletons[0].symbols)
        for matcher, skeleton in zip(self._matchers, skeletons, strict=True):
            for match in matcher.matches(skeleton, types):
                subjects, objects = (
                    _members(skeleton.numbers_at(at), skeletons[0].numbered, mentions)
                    for at in (match.subject, match.object)
                )
                start = sentence.start
                if match.pattern.force == "concludes":
                    objects, start = _topic(subjects, sentence, sentences) if is_last else ([], 0)
                stance = self._stances.stance(match, sentence.section)
                for pair in _pairs(match, subjects, objects):
                    yield Candidate(match, *pair, stance, sentence.section, start, sentence.end)

    def _arguments(self, text: str, sentence: Sentence) -> list[Mention]:
        """The mentions, less those that are better read as words, such as "side effects"."""
        kept, end = [], -2
        for mention in sentence.mentions:
            concept = mention.concept
            rest, _, last = text[mention.start : mention.end].lower().rpartition(" ")
            if (symbol := self._symbols.get(last)) is None:
                is_word = False
            elif symbol in self._dual:
                is_word = not rest and mention.start == end + 1
            else:
                is_word = not rest or symbol in self._relief or self._lineage.is_generic(concept)
            # MeSH's untyped concepts are times, places and ideas; a user's can be anything.
            if not is_word and not (concept.type == "other" and concept.id.startswith("MESH:")):
                kept.append(mention)
                end = mention.end
        return kept

    def _ends_in_failure(self, text: str, sentences: Sequence[Sentence]) -> bool:
        ending = text[sentences[-2:][0].start : sentences[-1].end][-LONGEST_SENTENCE:]
        return self._stances.has("futile", self._sketcher.words(ending))


def _is_practice(candidate: Candidate) -> bool:
    return candidate.match.pattern.force == "practice" and candidate.stance == "affirms"


def _members(numbers: str, words: str, mentions: Sequence[Mention]) -> list[Argument]:
    places = ((ord(number) - FIRST_MENTION, words.index(number)) for number in numbers)
    return [Argument(mentions[n], words[at - 2], words[at + 1], len(numbers)) for n, at in places]


def _topic(
    subjects: list[Argument], sentence: Sentence, sentences: Sequence[Sentence]
) -> tuple[list[Argument], int]:
    """The latest mention of the title's one disorder, and where its sentence starts."""
    titled = {m.concept for s in sentences[:2] if s.section == "title" for m in s.mentions}
    disorders = [concept for concept in titled if concept.type in DISORDER]
    if len(disorders) != 1 or not all(each.mention.concept in titled for each in subjects):
        return [], 0
    earlier = (s for s in reversed(sentences) if s.start <= sentence.start)
    return (
        next(
            ([Argument(m, "", "", 1)], s.start)
            for s in earlier
            for m in s.mentions
            if m.concept == disorders[0]
        )
        if sentence.section != "title"
        else ([], 0)
    )


def _pairs(
    match: Match, subjects: list[Argument], objects: list[Argument]
) -> Iterator[tuple[Argument, Argument]]:
    predicate = match.pattern.predicate
    if len(subjects) * len(objects) <= _MOST_PAIRS:
        for subject, object_ in product(subjects, objects):
            first, second = subject.mention.concept, object_.mention.concept
            if (
                first.id != second.id
                and (
                    predicate.name != "ISA"
                    or first.type == second.type
                    or {first.type, second.type} in _ALIKE
                )
                and (first.type in predicate.subjects or first.type == "other")
                and (second.type in predicate.objects or second.type == "other")
            ):
                yield subject, object_
