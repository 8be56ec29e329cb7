"""The claims that the patterns propose, for the scorer to judge."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from psi_qa.extraction.grammar import FIRST_MENTION, grammar
from psi_qa.extraction.lineage import Lineage
from psi_qa.extraction.patterns import Match, Matcher
from psi_qa.extraction.sections import Sentence
from psi_qa.extraction.skeleton import LONGEST_SENTENCE, Skeleton, Sketcher
from psi_qa.extraction.stance import USES, StanceReader
from psi_qa.predicates import DISORDER, SUBSTANCE, Predicate
from psi_qa.records import Concept, Mention, Stance

_MOST_PAIRS = 60  # two long lists are a table in prose, and do not pair off one with another
_ENDING = 2  # the sentences at the end of a paper that hold its verdict
_LONGEST_LOOK_BACK = 15  # sentences from there to the disorder that the verdict is about
_NAMING = ("ISA copula", "ISA apposition")
_PREFIXES = ("non-", "anti-", "post-")  # "non-cancer pain" is not about cancer pain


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
        self._types = grammar().members("Concept/Head")
        self._relief = grammar().members("Relief")
        self._dual = grammar().members("Dual")
        self._heads = grammar().members("Head")
        self._sketcher = Sketcher(grammar())
        self._by_words = Matcher(grammar(), "words")
        self._by_phrases = Matcher(grammar(), "phrases")
        self._stances = StanceReader(grammar())

    def propose(self, text: str, sentences: Sequence[Sentence]) -> list[Candidate]:
        """Every candidate, in text order."""
        ending = len(sentences) - _ENDING
        found = []
        for number, sentence in enumerate(sentences):
            # A verdict at the end of a paper needs only its subject.
            fewest = 1 if number >= ending else 2
            if (
                len(sentence.mentions) >= fewest
                and sentence.end - sentence.body <= LONGEST_SENTENCE
            ):
                mentions = self._arguments(text, sentence)
                if len({mention.concept.id for mention in mentions}) >= fewest:
                    own = list(self._read(text, sentence, mentions, sentences))
                    found += own and _about_the_named(own)
        if any(map(_is_practice, found)) and self._ends_in_failure(text, sentences):
            return [c._replace(stance="mentions") if _is_practice(c) else c for c in found]
        return found

    def reports(self, text: str, sentence: Sentence, mention: Mention) -> bool:
        """Whether a sentence tells of the mention as a fact: not as an aim, a belief or absent."""
        if (
            sentence.section in ("aims", "hypothesis")
            or sentence.end - sentence.body > LONGEST_SENTENCE
        ):
            return False
        before, after = text[sentence.body : mention.start], text[mention.end : sentence.end]
        return self._stances.reports(self._sketcher.words(before), self._sketcher.words(after))

    def _read(
        self, text: str, sentence: Sentence, mentions: list[Mention], sentences: Sequence[Sentence]
    ) -> Iterator[Candidate]:
        words, phrases = self._sketcher.sketch(text, sentence.body, sentence.end, mentions)
        types = self._types.intersection(words.symbols)
        for match in self._by_words.matches(words, types) + self._by_phrases.matches(
            phrases, types
        ):
            subjects = _members(match.skeleton.numbers_at(match.subject), words, mentions)
            if match.pattern.force != "concludes":
                objects = _members(match.skeleton.numbers_at(match.object), words, mentions)
                start = sentence.start
            else:
                objects, start = _topic(subjects, sentence, sentences)
            stance = self._stances.stance(match, sentence.section)
            for pair in _pairs(match.pattern.predicate, subjects, objects):
                yield Candidate(match, *pair, stance, sentence.section, start, sentence.end)

    def _arguments(self, text: str, sentence: Sentence) -> list[Mention]:
        """The mentions, less those that are better read as words, such as "side effects"."""
        kept, end = [], -2
        for mention in sentence.mentions:
            concept = mention.concept
            rest, _, last = text[mention.start : mention.end].lower().rpartition(" ")
            if (symbol := self._symbols.get(last)) is None:
                is_word = text.endswith(_PREFIXES, 0, mention.start)
            elif symbol in self._heads and not rest:
                kept.append(mention)
                continue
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
        ending = text[sentences[-_ENDING:][0].start : sentences[-1].end][-LONGEST_SENTENCE:]
        return self._stances.has("futile", self._sketcher.words(ending))


def _is_practice(candidate: Candidate) -> bool:
    return candidate.match.pattern.force in USES and candidate.stance == "affirms"


def _about_the_named(candidates: list[Candidate]) -> list[Candidate]:
    """In "X is an antihistamine for hay fever", the claim is about X and not all antihistamines."""
    members = {
        c.object.mention.start: c.subject for c in candidates if c.match.pattern.name in _NAMING
    }
    if not members:
        return candidates
    found = []
    for each in candidates:
        subject, object_ = (
            members.get(end.mention.start, end) for end in (each.subject, each.object)
        )
        if each.match.pattern.predicate.name == "ISA":
            found.append(each)
        elif _permits(
            each.match.pattern.predicate, subject.mention.concept, object_.mention.concept
        ):
            found.append(each._replace(subject=subject, object=object_))
    return found


def _members(numbers: str, words: Skeleton, mentions: Sequence[Mention]) -> list[Argument]:
    found = []
    for number in numbers:
        before, _, after = words.numbered.partition(number)
        mention = mentions[ord(number) - FIRST_MENTION]
        found.append(Argument(mention, before[-2], after[0], len(numbers)))
    return found


def _topic(
    subjects: list[Argument], sentence: Sentence, sentences: Sequence[Sentence]
) -> tuple[list[Argument], int]:
    """The latest mention of the first sentence's one disorder, and where its sentence starts."""
    if sentence.end < sentences[-_ENDING:][0].end:
        return [], 0
    titled = {m.concept for m in sentences[0].mentions if m.end <= sentence.start}
    disorders = [concept for concept in titled if concept.type in DISORDER]
    if len(disorders) == 1 and all(each.mention.concept in titled for each in subjects):
        for earlier in reversed(sentences[-_LONGEST_LOOK_BACK:]):
            for mention in earlier.mentions:
                if mention.concept in disorders and mention.end <= sentence.end:
                    return [Argument(mention, "", "", 1)], earlier.start
    return [], 0


def _pairs(
    predicate: Predicate, subjects: list[Argument], objects: list[Argument]
) -> list[tuple[Argument, Argument]]:
    pairs = product(subjects, objects) if len(subjects) * len(objects) <= _MOST_PAIRS else ()
    return [(s, o) for s, o in pairs if _permits(predicate, s.mention.concept, o.mention.concept)]


def _permits(predicate: Predicate, subject: Concept, object_: Concept) -> bool:
    if predicate.name == "ISA" and subject.type != object_.type:
        return {subject.type, object_.type} in (DISORDER, SUBSTANCE)
    return (
        subject.id != object_.id
        and (subject.type in predicate.subjects or subject.type == "other")
        and (object_.type in predicate.objects or object_.type == "other")
    )
