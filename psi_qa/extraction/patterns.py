"""Finds the patterns of patterns.toml in a skeleton, outwards from each trigger word."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from psi_qa.extraction.grammar import Grammar
from psi_qa.extraction.skeleton import Skeleton
from psi_qa.predicates import PREDICATES, Predicate

_TRIGGER = re.compile(r"(.*)@(\S+)(.*)", re.DOTALL)
_ARGUMENT = re.compile(r"\b([SO])(?![\w=])")


@dataclass(frozen=True)
class Pattern:
    """One wording of a predicate. `force` says how the wording bears on the stance."""

    name: str
    predicate: Predicate
    force: str
    before: str
    after: str
    grammar: Grammar

    @cached_property
    def left(self) -> re.Pattern[str]:
        """What precedes the trigger, read backwards."""
        return re.compile(self.grammar.regex(self.before, backwards=True))

    @cached_property
    def right(self) -> re.Pattern[str]:
        """What follows the trigger."""
        return re.compile(self.grammar.regex(self.after))


class Match(NamedTuple):
    """Where a pattern lies in a skeleton: the positions of its parts, and its span."""

    pattern: Pattern
    skeleton: Skeleton
    subject: int
    trigger: int
    object: int
    start: int
    end: int


class Matcher:
    """The patterns of one level, "words" or "phrases", by the symbols of their triggers."""

    def __init__(self, grammar: Grammar, level: str) -> None:
        by_trigger = defaultdict(list)
        for pattern, trigger in _read_patterns(grammar, level):
            for symbol in grammar.members(trigger):
                by_trigger[symbol].append(pattern)
        self._by_trigger = dict(by_trigger)

    def matches(self, skeleton: Skeleton) -> Iterator[Match]:
        """Every match, in the order of the triggers."""
        symbols = skeleton.symbols
        backwards, size = symbols[::-1], len(symbols)
        for at, symbol in enumerate(symbols):
            for pattern in self._by_trigger.get(symbol, ()):
                if (right := pattern.right.match(symbols, at + 1)) and (
                    left := pattern.left.match(backwards, size - at)
                ):
                    places = {role: right.start(role) for role in right.re.groupindex}
                    places |= {role: size - left.end(role) for role in left.re.groupindex}
                    subject, object_ = places.get("S", at), places.get("O", at)
                    yield Match(
                        pattern, skeleton, subject, at, object_, size - left.end(), right.end()
                    )


def _read_patterns(grammar: Grammar, level: str) -> Iterator[tuple[Pattern, str]]:
    for name, forces in grammar.tables["patterns"][level].items():
        for force, patterns in forces.items():
            for label, notation in patterns.items():
                predicate = PREDICATES[name]
                found = _TRIGGER.fullmatch(_with_types(notation, predicate))
                assert found, f"{name} {label} has no trigger"
                before, trigger, after = found.groups()
                pattern = Pattern(f"{name} {label}", predicate, force, before, after, grammar)
                yield pattern, trigger.split("=")[-1]


def _with_types(notation: str, predicate: Predicate) -> str:
    """A bare S or O stands for each type that the predicate permits, or a concept without one."""
    types = {"S": predicate.subjects, "O": predicate.objects}
    names = {role: "/".join(sorted({*kinds, "other"})).title() for role, kinds in types.items()}
    return _ARGUMENT.sub(lambda found: f"{found[0]}={names[found[0]]}", notation)
