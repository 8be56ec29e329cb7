"""What a name can mean, and how strong each claim to it is."""

import re
from enum import IntEnum
from typing import NamedTuple

from psi_qa.vocabulary.keys import symbol_form

# Short names in capitals, and codes with a digit, mean something else in another letter case.
_SYMBOL = re.compile(r"\w\w?|(?=.*[A-Z].*[A-Z]|[a-z]+[A-Z])[\w-]{3,4}|(?=.*\d)[A-Z\d-]{3,8}")


class Rank(IntEnum):
    """Where a name comes from. A name means the concepts that hold it at the lowest rank."""

    USUAL = 0  # the sense that our own lists give
    HEADING = 1  # the name of a MeSH descriptor
    ENTRY = 2  # another of its MeSH names
    NAME = 3  # the name of any other term
    SYNONYM = 4
    VARIANT = 5  # made by rule from one of the above
    TABLE = 6  # what a table calls a concept that has a name already


class Sense(NamedTuple):
    """`symbol` holds the letters of an abbreviation as written, and is empty for a plain name."""

    rank: int
    number: int
    symbol: str

    @classmethod
    def parse(cls, value: str) -> "Sense":
        number, _, symbol = value[1:].partition(" ")
        return cls(int(value[0]), int(number), symbol)


def sense_entry(key: str, rank: int, number: int, symbol: str) -> str:
    """The entry of the name index that `Sense.parse` reads back."""
    return f"{key}\t{rank:d}{number} {symbol}"


def symbol_of(name: str, is_gene: bool = False) -> str:
    """The letters that a text must match, or nothing if letter case does not matter.

    >>> symbol_of("AIDS"), symbol_of("Aids"), symbol_of("ASTHMA"), symbol_of("IMPACT", is_gene=True)
    ('AIDS', '', '', 'IMPACT')
    """
    if len(name) > 12 or " " in name:
        return ""
    is_symbol = _SYMBOL.fullmatch(name) or (is_gene and not name[1:].islower())
    return symbol_form(name) if is_symbol else ""
