"""From the words in a question's slot to the concepts that they name, with none left over."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from psi_qa.predicates import DISORDER
from psi_qa.questions.grammar import Grammar
from psi_qa.questions.patterns import Parse
from psi_qa.questions.words import Words
from psi_qa.records.concepts import Concept
from psi_qa.vocabulary.lookup import Lookup, look_up
from psi_qa.vocabulary.vocabulary import Vocabulary

MOST_SEARCHES = 4  # a search for a typo costs as much as reading ten questions
_MOST_TYPO_WORDS = 8
_MOST_PIECES = 5  # "Diabetes Mellitus, Type 2" is two pieces of a list
_SEPARATOR = re.compile(r"([,;] (?:and |or )?| (?:and|or|&) |(?<=\D)[,;](?=\D))", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Name:
    """A name as typed and all that it can mean. A pronoun means what was spoken of before."""

    typed: str
    meanings: tuple[Concept, ...]
    mended: bool = False
    is_pronoun: bool = False


@dataclass(frozen=True, slots=True)
class Phrase:
    """One name or a list, and what the words around them bound, such as a patient's age."""

    names: tuple[Name, ...]
    details: Parse = field(default_factory=Parse)


class Phrases:
    """Reads the phrases of one question. `topic` is what its pronouns may refer to."""

    def __init__(self, vocabulary: Vocabulary, grammar: Grammar, topic: tuple[Concept, ...]):
        self._vocabulary, self._grammar, self._topic = vocabulary, grammar, topic
        self._parses: dict[str, list[Parse]] = {}
        self._searched: dict[str, Lookup] = {}

    def read(self, text: str, mend: bool) -> Phrase | None:
        """The phrase as one name, else as a list; exactly if possible, else with typos mended."""
        for mending in dict.fromkeys((False, mend)):
            if phrase := self._single(text, mending) or self._list(text, mending):
                return phrase
        return None

    def core(self, text: str) -> str:
        """The name in a phrase, less all that may stand around a name."""
        return min((p["name"] for p in self._shapes(text) if p["name"]), key=len, default=text)

    def is_pronoun(self, text: str) -> bool:
        """Whether the phrase refers to something named earlier."""
        return any(shape["refers"] for shape in self._shapes(text))

    def first_unknown(self, text: str) -> str:
        """The name that keeps a phrase from being read: in a long list, the item at fault."""
        items = _SEPARATOR.split(text)[::2]
        unknown = [item for item in items if not self._single(item, mend=True)]
        item = unknown[0] if len(items) > 1 and unknown else text
        return item if self.exact(self.core(item)) else self.core(item)

    def search(self, name: str) -> Lookup:
        """A search that forgives typos, as long as this question has searches left."""
        affordable = name not in self._searched and len(self._searched) < MOST_SEARCHES
        if affordable and self.could_be_name(name) and not self._is_everyday(name):
            self._searched[name] = look_up(self._vocabulary, name)
        return self._searched.get(name, Lookup())

    def exact(self, name: str) -> tuple[Concept, ...]:
        """What a name or id means as it stands."""
        concept = self._vocabulary.by_id(name)
        meanings = (concept,) if concept else self._vocabulary.named(name)
        everyday = meanings and self._is_everyday(name)
        return tuple(concept for concept in meanings if not everyday or concept.name == name)

    def could_be_name(self, text: str) -> bool:
        """Whether the words might be a name that the vocabulary lacks, not part of a sentence."""
        words = Words(self.core(text))
        short = len(words) <= _MOST_TYPO_WORDS
        return self.is_pronoun(text) or (short and not self._grammar.found("clause-word", words))

    def _is_everyday(self, name: str) -> bool:
        """The word "Who" is not the World Health Organization, nor are "in patients" Inpatients."""
        return not name.isupper() and bool(self._grammar.parses("no-name", Words(name)))

    def _paraphrased(self, name: str) -> tuple[Concept, ...]:
        """What the name means in other words: "pain in the hip" is "hip pain"."""
        for parse in self._grammar.parses("paraphrase", Words(name)):
            for template in parse.all("as"):
                meanings = self._vocabulary.named(template.format(a=parse["a"], b=parse["b"]))
                if disorders := tuple(c for c in meanings if c.type in DISORDER):
                    return disorders
        return ()

    def _shapes(self, text: str) -> list[Parse]:
        if text not in self._parses:
            parses = self._grammar.parses("phrase", Words(text))
            parses = [parse for parse in parses if self._may_gloss(parse["gloss"])]
            self._parses[text] = sorted(parses, key=lambda p: (not p["refers"], -len(p["name"])))
        return self._parses[text]

    def _may_gloss(self, text: str) -> bool:
        """Brackets may also hold a filter, or be two pairs with words between them."""
        return not text or not (")" in text or self._grammar.parses("qualifiers", Words(text)))

    def _single(self, text: str, mend: bool) -> Phrase | None:
        for shape in self._shapes(text):
            if shape["refers"] and all(concept.name != text for concept in self.exact(text)):
                return self._pronoun(text, shape["refers"])
            name = self._name(shape["name"], mend and shape["name"] == self.core(text))
            # "Aspirin tablets" are aspirin, but "asthma tablets" are not asthma.
            follows = shape["follows"].split()
            meanings = tuple(c for c in name.meanings if not follows or c.type in follows)
            if phrase := self._glossed(replace(name, meanings=meanings), shape):
                return phrase
        return None

    def _name(self, typed: str, mend: bool) -> Name:
        meanings = self.exact(typed) or self._paraphrased(typed)
        found = self.search(typed) if mend and not meanings else Lookup(meanings)
        return Name(typed, found.concepts, found.mended)

    def _pronoun(self, text: str, refers: str) -> Phrase | None:
        groups = [self._topic] if refers == "one" else [(concept,) for concept in self._topic]
        names = tuple(Name(text, group, is_pronoun=True) for group in groups)
        return Phrase(names) if self._topic else None

    def _glossed(self, name: Name, shape: Parse) -> Phrase | None:
        """Words in brackets settle which meaning is meant, or else one side is set aside."""
        gloss = shape["gloss"]
        if not gloss:
            return Phrase((name,), shape) if name.meanings else None
        glossed = self.exact(gloss)
        spelt_out = name.typed.isupper() and name.typed[0] == gloss[0].upper()
        if meant := tuple(c for c in glossed if spelt_out or _is_called(c, name)):
            return Phrase((Name(name.typed, meant),), shape)
        if name.meanings:
            return Phrase((name,), shape + Parse((("aside", gloss),)))
        generic = tuple(c for c in glossed if c.type == "chemical" and " " not in name.typed)
        details = shape + Parse((("aside", name.typed),))
        return Phrase((Name(gloss, generic),), details) if generic else None

    def _list(self, text: str, mend: bool) -> Phrase | None:
        parts = _SEPARATOR.split(re.sub(r"(?i)^(both|either) ", "", text))
        if len(parts) == 3 and self._shares_head(parts[0], head := parts[2].rpartition(" ")[2]):
            parts[0] += f" {head}"
        items = list(self._items(parts, mend)) if len(parts) > 1 else [None]
        phrases = [item for item in items if item]
        if len(phrases) < len(items):
            return None
        any_one = any("or" in separator.lower() for separator in parts[1::2])
        details = sum((p.details for p in phrases), Parse((("any", "yes"),) * any_one))
        return Phrase(tuple(name for phrase in phrases for name in phrase.names), details)

    def _shares_head(self, first: str, head: str) -> bool:
        """As "breast" does in "breast and ovarian cancer"."""
        alone, joined = (self.exact(name) for name in (first, f"{first} {head}"))
        return bool(joined) and all(concept.type in ("anatomy", "other") for concept in alone)

    def _items(self, parts: list[str], mend: bool) -> Iterator[Phrase | None]:
        """The longest run of pieces that is a name, again and again; None at the first failure."""
        start = 0
        while start < len(parts):
            for end in reversed(range(start + 1, min(start + 2 * _MOST_PIECES, len(parts) + 1), 2)):
                if item := self._single("".join(parts[start:end]), mend and end == start + 1):
                    break
            yield item
            start = end + 1 if item else len(parts)


def _is_called(concept: Concept, name: Name) -> bool:
    return concept in name.meanings or concept.name == name.typed
