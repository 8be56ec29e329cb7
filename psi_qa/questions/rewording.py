"""Other ways to put a name: its words in another order, in another form, or swapped for others."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from psi_qa.vocabulary.keys import key_words

Unit = tuple[str, ...]  # the ways to say one part of a name; with "", it may be left out
Begins = Callable[[str], bool]  # whether any name's key starts so
_MOST_WORDS = 6
_SHORTEST = 5  # fewer letters can spell an abbreviation by chance
_JOINTS = re.compile(r" (?:of|in|on)(?: (?:the|an?|his|her|my|your))? ")
_OF: Unit = ("", "of", "of the")
_ENDING: Unit = ("", "disease", "syndrome")
_ORGAN: Unit = ("", "gland", "bone")
# A test result is named with any of these words, or with none.
_LEVELS = {"high", "low"}
_SAMPLE: Unit = ("", "circulating", "serum", "blood", "plasma")
_MEASURE: Unit = ("", "concentration", "level", "count", "activity")
# An ending on the left can become one on the right, and back. Two on one side never swap, as
# "coronal" is not "coronary".
_DERIVATIONS = (
    (("al", "ar", "ic", "eal", "ous"), ("", "a", "e", "ia", "um", "us", "y")),
    (("ed", "ing"), ("", "e", "ion", "ation", "ment")),
    (("tic",), ("sis",)),
)
_SHORTEST_STEM = 4


def rewordings(name: str, begins: Begins) -> Iterator[str]:
    """The nearest first. Every part is kept, so none is wider than was asked."""
    words = _JOINTS.sub(" ", key_words([name])[0]).split()
    if 0 < len(words) <= _MOST_WORDS and not re.search(r"[,;:()]", name):
        units = _with_optional(list(_units(words, derived=len(words) > 1)), name)
        yield from (other for other in _names(begins, (), units) if len(other) >= _SHORTEST)


def alike(words: str) -> Unit:
    """The listed ways to say some words, as typed first."""
    return (words, *_alike().get(key_words([words])[0], ()))


def derivations(word: str) -> Iterator[str]:
    """What the word would be as another part of speech. Most of these are no words.

    >>> "scapula" in derivations("scapular"), "coronary" in derivations("coronal")
    (True, False)
    """
    for pair in _DERIVATIONS:
        for endings, others in (pair, pair[::-1]):
            stems = (word.removesuffix(ending) for ending in endings if word.endswith(ending))
            yield from (s + other for s in stems if len(s) >= _SHORTEST_STEM for other in others)


@cache
def _alike() -> dict[str, Unit]:
    """The ways to say each listed word, itself first."""
    text = (Path(__file__).with_name("wordings") / "alike.list").read_text("utf-8")
    ways: dict[str, Unit] = {}
    for row in re.split(r"[;\n]", re.sub(r"#.*", "", text).strip()):
        words = key_words(row.split("|"))
        ways |= {word: tuple(dict.fromkeys([word, *ways.get(word, ()), *words])) for word in words}
    return ways


def _units(words: list[str], derived: bool) -> Iterator[Unit]:
    while words:
        size = next((n for n in range(len(words), 1, -1) if " ".join(words[:n]) in _alike()), 1)
        part, words = " ".join(words[:size]), words[size:]
        yield _alike().get(part) or (part, *(derivations(part) if derived else ()))


def _names(begins: Begins, start: Unit, units: list[Unit]) -> Iterator[str]:
    """Each arrangement that begins with `start`, followed only while some name begins so."""
    if all("" in unit for unit in units):
        yield " ".join(start)
    for place, unit in enumerate(units):
        for longer in ((*start, words) for words in unit if words):
            if begins("".join(longer).replace(" ", "")):
                yield from _names(begins, longer, units[:place] + units[place + 1 :])


def _with_optional(units: list[Unit], name: str) -> list[Unit]:
    """With the words that a name may have or lack, and mean the same."""
    if any(_LEVELS.intersection(unit) for unit in units):
        kept = [unit for unit in units if unit[0] not in _SAMPLE + _MEASURE]
        return [*kept, _SAMPLE, _MEASURE, _OF] if len(kept) > 1 else units
    if len(units) > 2 and units[-1][0] in _ENDING:
        return [*units[:-1], ("", *units[-1], *_ENDING), _OF]
    # Only an eponym may gain an ending: "Guillain-Barre" is the syndrome, but "mass" is not.
    if name.istitle() or name.endswith("'s"):
        return [*units, _ENDING]
    return [*units, _OF, _ORGAN] if len(units) > 1 else units
