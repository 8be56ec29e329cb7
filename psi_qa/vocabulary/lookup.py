"""A phrase that a user typed, as a name or an id."""

from dataclasses import dataclass
from itertools import islice

from rapidfuzz.distance import OSA

from psi_qa.records.concepts import Concept
from psi_qa.vocabulary.keys import name_key
from psi_qa.vocabulary.senses import Sense
from psi_qa.vocabulary.vocabulary import Vocabulary


@dataclass(frozen=True, slots=True)
class Lookup:
    """Several `concepts` mean an ambiguous name. `near` holds suggestions, never to be assumed."""

    concepts: tuple[Concept, ...] = ()
    mended: bool = False
    near: tuple[Concept, ...] = ()


def look_up(vocabulary: Vocabulary, phrase: str) -> Lookup:
    if concept := vocabulary.by_id(phrase):
        return Lookup((concept,))
    if concepts := vocabulary.named(phrase):
        return Lookup(concepts)
    key = name_key(phrase)
    keys = {e.partition("\t")[0] for e in vocabulary.entries(key[:3])} if len(key) > 7 else ()
    close = [c for k in sorted(keys) if OSA.distance(k, key) == 1 for c in vocabulary.named(k)]
    return (
        Lookup(tuple(close), True)
        if len(close) == 1 and key.isalpha()
        else Lookup(near=tuple(close))
    )


def complete(vocabulary: Vocabulary, prefix: str, limit: int) -> tuple[Concept, ...]:
    entries = sorted(islice(vocabulary.entries(name_key(prefix)), 2000), key=len)
    numbers = dict.fromkeys(Sense.parse(e.partition("\t")[2]).number for e in entries)
    return tuple(map(vocabulary.concept, islice(numbers, limit)))
