"""What the words of one name mean: as they stand, in other words, mended, or as two concepts."""

from dataclasses import dataclass

from psi_qa.predicates import DISORDER
from psi_qa.questions.grammar import Grammar
from psi_qa.questions.patterns import Parse
from psi_qa.questions.words import Words
from psi_qa.records.concepts import Concept
from psi_qa.vocabulary.lookup import Lookup, look_up
from psi_qa.vocabulary.vocabulary import Vocabulary

MOST_SEARCHES = 4  # a search for a typo costs as much as reading several questions
_LONGEST_UNKNOWN = 8  # in words


@dataclass(frozen=True, slots=True)
class Name:
    """A name as typed and all that it can mean. A pronoun means what was spoken of before.

    `context` is what papers must also mention, as Heel is where "heel pain" means Pain.
    """

    typed: str
    meanings: tuple[Concept, ...]
    mended: bool = False
    is_pronoun: bool = False
    context: tuple[Concept, ...] = ()


class Names:
    """Looks up the names of one question."""

    def __init__(self, vocabulary: Vocabulary, grammar: Grammar) -> None:
        self._vocabulary, self._grammar = vocabulary, grammar
        self._clause_words = grammar.spellings("clause-word")
        self._known: dict[str, tuple[Concept, ...]] = {}
        self._searched: dict[str, Lookup] = {}

    def read(self, typed: str, loosely: bool) -> Name:
        """With no meanings if it is unknown. Only `loosely` are typos and compounds considered."""
        if typed not in self._known:
            self._known[typed] = self.exact(typed) or self._paraphrased(typed)
        meanings = self._known[typed]
        if meanings or not loosely:
            return Name(typed, meanings)
        if compound := self._compound(typed):
            return compound
        found = self.search(typed)
        return Name(typed, found.concepts, found.mended)

    def exact(self, name: str) -> tuple[Concept, ...]:
        """What a name or id means as it stands."""
        concept = self._vocabulary.by_id(name)
        meanings = (concept,) if concept else self._vocabulary.named(name)
        everyday = meanings and self._is_everyday(name)
        return tuple(concept for concept in meanings if not everyday or concept.name == name)

    def search(self, name: str) -> Lookup:
        """A search that forgives typos, as long as this question has searches left."""
        affordable = name not in self._searched and len(self._searched) < MOST_SEARCHES
        if affordable and self.could_be(name) and not self._is_everyday(name):
            self._searched[name] = look_up(self._vocabulary, name)
        return self._searched.get(name, Lookup())

    def could_be(self, name: str) -> bool:
        """Whether the words might be a name that the vocabulary lacks, not part of a sentence."""
        words = name.lower().split()
        return len(words) <= _LONGEST_UNKNOWN and self._clause_words.isdisjoint(words)

    def _parses(self, rule: str, name: str) -> list[Parse]:
        return self._grammar.parses(rule, Words(name)) if self.could_be(name) else []

    def _is_everyday(self, name: str) -> bool:
        """The word "Who" is not the World Health Organization, nor are "in patients" Inpatients."""
        return not name.isupper() and bool(self._grammar.parses("no-name", Words(name)))

    def _paraphrased(self, name: str) -> tuple[Concept, ...]:
        """As "pain in the hip" is "hip pain"."""
        for parse in self._parses("paraphrase", name):
            for template in parse.all("as"):
                meanings = self._vocabulary.named(template.format(a=parse["a"], b=parse["b"]))
                if disorders := tuple(c for c in meanings if c.type in DISORDER):
                    return disorders
        return ()

    def _compound(self, name: str) -> Name | None:
        for parse in sorted(self._parses("compound", name), key=lambda parse: -len(parse["a"])):
            heads = self._specific(parse["a"], parse["of"])
            others = self._specific(parse["b"], parse["with"]) if heads else ()
            if len(others) == 1:
                return Name(name, heads, context=others)
        return None

    def _specific(self, name: str, types: str) -> tuple[Concept, ...]:
        """The meanings that have one of the types and are not generic; with no types, all."""
        generic = self._vocabulary.generic
        found = self.exact(name)
        return tuple(c for c in found if not types or (c.type in types and not generic[c.number]))
