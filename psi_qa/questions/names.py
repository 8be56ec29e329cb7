"""What the words of one name mean: as they stand, in other words, mended, or as two concepts."""

from dataclasses import dataclass

from psi_qa.questions.grammar import Grammar
from psi_qa.questions.patterns import Parse
from psi_qa.questions.rewording import alike, reworded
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
        self._known: dict[str, Name] = {}
        self._split: dict[str, Name | None] = {}
        self._searched: dict[str, Lookup] = {}

    def read(self, typed: str, loosely: bool) -> Name:
        """With no meanings if it is unknown. Only `loosely` are typos and compounds considered."""
        if typed not in self._known:
            meanings = self.exact(typed)
            self._known[typed] = Name(typed, meanings) if meanings else self._reworded(typed)
        if self._known[typed].meanings or not loosely:
            return self._known[typed]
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

    def _is_everyday(self, name: str) -> bool:
        """The word "Who" is not the World Health Organization, nor are "in patients" Inpatients."""
        return not name.isupper() and bool(self._grammar.parses("no-name", Words(name)))

    def _reworded(self, name: str) -> Name:
        """As "pain in the hip" is "hip pain". The user is shown it, as a typo is."""
        possible = self.could_be(name) and not self._grammar.knows(name)  # "best" is no disease
        meanings = reworded(self._vocabulary, name) if possible else ()
        return Name(name, meanings, mended=bool(meanings))

    def _compound(self, name: str) -> Name | None:
        """The split with the longest head. A head may be a compound too: "acute elbow pain"."""
        if name not in self._split:
            possible = self.could_be(name) and "(" not in name
            parses = self._grammar.parses("compound", Words(name)) if possible else []
            splits = (self._joined(name, p) for p in sorted(parses, key=lambda p: -len(p["a"])))
            self._split[name] = min(
                filter(None, splits), key=lambda n: len(n.context), default=None
            )
        return self._split[name]

    def _joined(self, name: str, parse: Parse) -> Name | None:
        ways = (self._specific(self.exact(way), parse["with"]) for way in alike(parse["b"]))
        others = next(filter(None, ways), ())
        if len(others) != 1:
            return None
        head = self.read(parse["a"], loosely=False)
        head = head if head.meanings else self._compound(parse["a"]) or head
        heads = self._specific(head.meanings, parse["of"])
        if others[0].type == "anatomy":
            # "Incontinence" alone is taken to be urinary, which it need not be at another site.
            heads = tuple(c for c in heads if not c.name.lower().endswith(f" {parse['a'].lower()}"))
        return Name(name, heads, context=(*head.context, *others)) if heads else None

    def _specific(self, found: tuple[Concept, ...], types: str) -> tuple[Concept, ...]:
        """The meanings that have one of the types and are not generic; with no types, all."""
        generic = self._vocabulary.generic
        return tuple(c for c in found if not types or (c.type in types and not generic[c.number]))
