"""Read one clause: the first wording in which every word is accounted for."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial

from rapidfuzz import process
from rapidfuzz.distance import OSA

from psi_qa.questions.drafts import CUES, Draft, ReadPhrase, draft
from psi_qa.questions.grammar import Grammar
from psi_qa.questions.meanings import Meanings
from psi_qa.questions.patterns import Parse
from psi_qa.questions.phrases import Phrases
from psi_qa.questions.words import Words
from psi_qa.records.concepts import Concept
from psi_qa.records.readings import Reading

_SHORTEST_TYPO = 5  # shorter words are one letter away from too many others
_COMMON_SLIPS = dict.fromkeys(["wat", "wht", "waht", "whta"], "what") | {"hwo": "how", "teh": "the"}


class Clause:
    """A question, or with `earlier` a change to that reading. Its pronouns mean `topic`."""

    def __init__(
        self,
        text: str,
        grammar: Grammar,
        meanings: Meanings,
        topic: tuple[Concept, ...] = (),
        earlier: Reading | None = None,
    ) -> None:
        self.text, self.words = text, Words(text)
        self.phrases = Phrases(meanings.vocabulary, grammar, topic)
        self._grammar, self._meanings, self._earlier = grammar, meanings, earlier
        self._topic = topic
        self._rule = "follow-up" if earlier else "question"

    @cached_property
    def parses(self) -> list[Parse]:
        """The wordings that the clause matches, whether or not their slots name anything."""
        parses = self._grammar.parses(self._rule, self.words)
        return [parse for parse in parses if parse["sure"] and not parse["group"]] or parses

    def exact(self) -> Draft | None:
        """The reading of the clause as typed."""
        return _preferred(self.drafts(self.parses, partial(self.phrases.read, loosely=False)))

    def loose(self) -> Draft | None:
        """The reading with typos mended and compounds split; failing that, in a looser wording."""
        return self._mended(self._rule) or self._without_fillers() or self._outlined()

    def _outlined(self) -> Draft | None:
        return None if self._earlier else self._mended("outline")

    def _without_fillers(self) -> Draft | None:
        fillers = self._grammar.spellings("filler")
        text = " ".join(word for word in self.text.split() if word.lower() not in fillers)
        if text == self.text:
            return None
        clause = Clause(text, self._grammar, self._meanings, self._topic, self._earlier)
        return clause.exact() or clause.loose()

    def _mended(self, rule: str) -> Draft | None:
        mends = self._mends()
        is_parsed = rule == self._rule and not mends
        parses = self.parses if is_parsed else self._grammar.parses(rule, Words(self.text, mends))
        found = _preferred(self.drafts(by_detail(parses), partial(self.phrases.read, loosely=True)))
        if found is None:
            return None
        names = " ".join(sense.name.typed for sense in found.senses)
        used = () if _among(found.parse, self.parses) else tuple(mends.items())
        corrections = tuple((typed, read) for typed, read in used if typed not in names)
        return replace(found, reading=replace(found.reading, corrections=corrections))

    def drafts(self, parses: list[Parse], read: ReadPhrase) -> Iterator[Draft]:
        """The readings of those parses whose slots `read` can fill."""
        found = (draft(parse, self._meanings, read, self._earlier) for parse in parses)
        return filter(None, found)

    def _mends(self) -> dict[str, str]:
        """The wordings' word for each misspelling of one."""
        mends = {word: _COMMON_SLIPS[word] for word in self.words if word in _COMMON_SLIPS}
        for word in dict.fromkeys(self.words):
            if len(word) >= _SHORTEST_TYPO and not self._meanings.vocabulary.has_word(word):
                found = process.extractOne(
                    word.lower(), self._grammar.words, scorer=OSA.distance, score_cutoff=1
                )
                if found and found[1] and found[0][0] == word[0].lower():
                    mends[word] = found[0]
        return mends


def by_detail(parses: list[Parse]) -> list[Parse]:
    """Those first that leave the fewest words to names."""
    return sorted(parses, key=lambda parse: len("".join(parse.all(*CUES, "class", "group"))))


def _among(extended: Parse, parses: list[Parse]) -> bool:
    return any(extended.bindings[: len(parse.bindings)] == parse.bindings for parse in parses)


def _preferred(drafts: Iterator[Draft]) -> Draft | None:
    """The first whose concepts suit their places, else the first that is acceptable anyway."""
    fallback = None
    for found in drafts:
        if found.fits:
            return found
        fallback = fallback or (found if found.acceptable else None)
    return fallback
