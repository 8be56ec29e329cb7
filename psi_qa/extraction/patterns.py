"""Finds the patterns of patterns.toml in a skeleton, outwards from each trigger word."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import compress
from typing import NamedTuple

from psi_qa.extraction.grammar import Grammar
from psi_qa.extraction.skeleton import Skeleton
from psi_qa.predicates import PREDICATES, Predicate

_TRIGGER = re.compile(r"@(?:[SO]=)?(\S+)")
_TYPED = re.compile(r"\b[SO]=(\S+)")
_ARGUMENT = re.compile(r"\b([SO])(?![\w=])")


class Pattern:
    """One wording of a predicate. `force` says how the wording bears on the stance."""

    def __init__(
        self, grammar: Grammar, predicate: Predicate, force: str, label: str, notation: str
    ) -> None:
        self.name, self.predicate, self.force = f"{predicate.name} {label}", predicate, force
        notation = _with_types(notation, predicate)
        self._grammar = grammar
        self._before, trigger, self._after = _TRIGGER.split(notation)
        self.triggers = grammar.members(trigger)
        self.arguments = [grammar.members(names) for names in _TYPED.findall(notation)]

    @cached_property
    def left(self) -> re.Pattern[str]:
        """What precedes the trigger, read backwards."""
        return re.compile(self._grammar.regex(self._before, backwards=True))

    @cached_property
    def right(self) -> re.Pattern[str]:
        """What follows the trigger."""
        return re.compile(self._grammar.regex(self._after))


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
    """The patterns of one level, "words" or "phrases"."""

    def __init__(self, grammar: Grammar, level: str) -> None:
        self._patterns = list(read_patterns(grammar, level))
        self._by_trigger = cache(self._fitting)

    def matches(self, skeleton: Skeleton, types: frozenset[str]) -> list[Match]:
        """The first match of each claim, in a sentence whose mentions have the symbols `types`."""
        symbols = skeleton.symbols
        found: dict[tuple[str, int, int, bool], Match] = {}
        backwards, size = symbols[::-1], len(symbols)
        triggered = list(map(self._by_trigger(types).get, symbols))
        for at in compress(range(size), triggered):
            for pattern in triggered[at] or ():
                if (right := pattern.right.match(symbols, at + 1)) and (
                    left := pattern.left.match(backwards, size - at)
                ):
                    match = _placed(pattern, skeleton, at, left, right)
                    claim = pattern.predicate.name, match.subject, match.object
                    found.setdefault((*claim, pattern.force == "names"), match)
        return list(found.values())

    def _fitting(self, types: frozenset[str]) -> dict[str, list[Pattern]]:
        by_trigger = defaultdict(list)
        for pattern in self._patterns:
            if not any(map(types.isdisjoint, pattern.arguments)):
                for symbol in pattern.triggers:
                    by_trigger[symbol].append(pattern)
        return dict(by_trigger)


def _placed(
    pattern: Pattern, skeleton: Skeleton, at: int, left: re.Match[str], right: re.Match[str]
) -> Match:
    size = len(skeleton.symbols)
    places = {}
    for role in right.re.groupindex:
        places[role] = right.start(role)
    for role in left.re.groupindex:
        places[role] = size - left.end(role)
    subject, object_ = places.get("S", at), places.get("O", at)
    return Match(pattern, skeleton, subject, at, object_, size - left.end(), right.end())


def read_patterns(grammar: Grammar, level: str) -> Iterator[Pattern]:
    """The patterns of one level, in the order of the file."""
    for name, forces in grammar.tables["patterns"][level].items():
        for force, patterns in forces.items():
            for label, notation in patterns.items():
                yield Pattern(grammar, PREDICATES[name], force, label, notation)


def _with_types(notation: str, predicate: Predicate) -> str:
    """A bare S or O stands for each type that the predicate permits, or a concept without one."""
    types = {"S": predicate.subjects, "O": predicate.objects}
    names = {role: "/".join(sorted({*kinds, "other"})).title() for role, kinds in types.items()}
    return _ARGUMENT.sub(lambda found: f"{found[0]}={names[found[0]]}", notation)
