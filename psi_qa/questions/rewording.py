"""The concept that some words name once they are put in another order, or swapped for others."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from psi_qa.predicates import DISORDER, PROCEDURE
from psi_qa.records.concepts import Concept
from psi_qa.vocabulary.keys import key_words
from psi_qa.vocabulary.vocabulary import Vocabulary

Unit = tuple[str, ...]  # the ways to say one part of a name; with "", it may be left out
_MOST_WORDS = 6
_SHORTEST = 5  # fewer letters can spell an abbreviation by chance
_JOINTS = re.compile(r" (?:of|in|on)(?: (?:the|an?|his|her|my|your))? ")
_OF: Unit = ("", "of", "of the")
_ENDING: Unit = ("", "disease", "syndrome")
# A test result is named with any of these words, or with none.
_LEVELS = {"high", "low"}
_SAMPLE: Unit = ("", "circulating", "serum", "blood", "plasma")
_MEASURE: Unit = ("", "concentration", "level", "count", "activity")


def reworded(vocabulary: Vocabulary, name: str) -> tuple[Concept, ...]:
    """What the nearest rewording means. Every part is kept, so it is no wider than was asked."""
    words = _JOINTS.sub(" ", key_words([name])[0]).split()
    if not 0 < len(words) <= _MOST_WORDS or re.search(r"[,;:()]", name):
        return ()
    for other in _names(vocabulary, (), _with_optional(list(_units(words)), name)):
        found = vocabulary.named(other) if len(other) >= _SHORTEST else ()
        if meanings := tuple(concept for concept in found if _may_reword(vocabulary, concept)):
            return meanings
    return ()


def alike(word: str) -> Unit:
    """The ways to say a word, itself first."""
    return (word, *_alike().get(key_words([word])[0], ()))


def _may_reword(vocabulary: Vocabulary, concept: Concept) -> bool:
    """In the name of a single substance, the same words in another order are another one."""
    is_loose = concept.type in DISORDER | PROCEDURE or vocabulary.is_class[concept.number]
    return bool(is_loose) and not vocabulary.generic[concept.number]


@cache
def _alike() -> dict[str, Unit]:
    """The ways to say each listed word, itself first."""
    text = (Path(__file__).with_name("wordings") / "alike.list").read_text("utf-8")
    ways: dict[str, Unit] = {}
    for row in re.split(r"[;\n]", re.sub(r"#.*", "", text).strip()):
        words = key_words(row.split("|"))
        ways |= {word: tuple(dict.fromkeys([word, *ways.get(word, ()), *words])) for word in words}
    return ways


def _units(words: list[str]) -> Iterator[Unit]:
    while words:
        size = next((n for n in range(len(words), 1, -1) if " ".join(words[:n]) in _alike()), 1)
        part, words = " ".join(words[:size]), words[size:]
        yield _alike().get(part, (part,))


def _names(vocabulary: Vocabulary, start: Unit, units: list[Unit]) -> Iterator[str]:
    """Each arrangement that begins with `start`, followed only while some name begins so."""
    if all("" in unit for unit in units):
        yield " ".join(start)
    for place, unit in enumerate(units):
        for longer in ((*start, words) for words in unit if words):
            if vocabulary.begins_name("".join(longer).replace(" ", "")):
                yield from _names(vocabulary, longer, units[:place] + units[place + 1 :])


def _with_optional(units: list[Unit], name: str) -> list[Unit]:
    """With the words that a name may have or lack, and mean the same."""
    if any(_LEVELS.intersection(unit) for unit in units):
        kept = [unit for unit in units if unit[0] not in _SAMPLE + _MEASURE]
        return [*kept, _SAMPLE, _MEASURE, _OF] if len(kept) > 1 else units
    if len(units) > 2 and units[-1][0] in _ENDING:
        return [*units[:-1], ("", *units[-1], *_ENDING), _OF]
    # Only an eponym may gain an ending: "Guillain-Barre" is the syndrome, but "mass" is not.
    return [*units, _ENDING if name.istitle() or name.endswith("'s") else _OF]
