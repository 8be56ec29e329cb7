"""What a pattern of relations says on its face: its direction of effect, and its stated worth."""

from dataclasses import dataclass

import numpy as np

from psi_qa.predicates import predicate_named
from psi_qa.reasoning.discovery.graph import heading_relation
from psi_qa.reasoning.discovery.walk import NONE, relations_of
from psi_qa.reasoning.ties import inverse
from psi_qa.records import CONCEPT_TYPES, Reading, Role
from psi_qa.store.arrays import Array
from psi_qa.store.index import Index

# The kinds of pattern, with A the subject of a hypothesis that it lowers C:
MECHANISM = 0  # A lowers B, which raises C
COUNTER = 1  # A lowers B, which C raises or shows as a sign
LIKENESS = 2  # something tied to A, or with a tie in common, lowers C; or the same from C's side
BRIDGE = 3  # any other two claims; or three, of which two say that concepts are alike
HEADINGS = 4  # two links, of which one or both are shared headings
LOOSE = 5  # any other three claims; or A lowers a parent or child of C, which is no news
ADVERSE = 6  # A raises something that goes with C, or goes with something that raises C
OPPOSITE = 7  # A raises B, which raises C
_WORTH = np.array([1, 0.4, 0.4, 0.1, 0.02, 0, 0, 0], np.float32)
_LONGER = 0.3  # the share of its worth that a third link leaves to a path


@dataclass(frozen=True, slots=True)
class Sought:
    """The `role` of `predicate` to a cue. With no predicate, any connection will do."""

    predicate: str | None
    role: Role

    @classmethod
    def by(cls, reading: Reading) -> "Sought":
        """What a reading asks for."""
        return cls(reading.predicate, reading.asks_for or "object")

    @property
    def effect(self) -> int:
        """1 if the subject is to raise the object, -1 if it is to lower it, else 0."""
        return predicate_named(self.predicate or "").effect

    @property
    def types(self) -> Array:
        """The types that can fill the role. An untyped concept fits any."""
        predicate = predicate_named(self.predicate or "")
        types = predicate.subjects if self.role == "subject" else predicate.objects
        return np.array(sorted(map(CONCEPT_TYPES.index, {*types, "other"} - {"population"})))

    def relation(self, index: Index) -> int:
        """The relation in which an answer stands to the cue, or NONE if the index has none."""
        if (number := index.predicate_number(self.predicate or "")) < 0:
            return NONE
        return 2 * number + (self.role == "object" and not index.predicates[number].symmetric)


def kinds_of(index: Index, sought: Sought, patterns: Array) -> Array:
    """The kind of each pattern, as a ground for what is sought."""
    steps = _from_subject(index, sought, patterns)
    first, second, third = steps
    short, effect, back = third == NONE, _effects(index), opposites(index)
    chain = np.where((steps == NONE) | _is(index, steps, "ISA"), 1, effect[steps]).prod(axis=0)
    chain *= effect[steps].any(axis=0)
    counter = (
        short * effect[first] * (effect[back[second]] + _is(index, second, "MANIFESTATION_OF"))
    )
    alike_first, alike_last = ~short & (first == back[second]), ~short & (second == back[third])
    harms_first = _is(index, first, "CAUSES", "PREDISPOSES") & ~alike_first
    harms_last = _is(index, np.where(short, second, third), "CAUSES", "PREDISPOSES") & ~alike_last
    harms_last &= alike_first | (first == heading_relation(index))
    asked = Sought(sought.predicate, "object").relation(index)
    mutual = (steps == back[steps]) & (steps != NONE)
    rules = {
        OPPOSITE: chain * sought.effect < 0,
        MECHANISM: (chain != 0) & bool(sought.effect or not sought.predicate),
        COUNTER: counter * sought.effect > 0,
        ADVERSE: (counter * sought.effect < 0) | ((harms_first | harms_last) & (sought.effect < 0)),
        LOOSE: short
        & (_is(index, back[second], "ISA") | _is(index, second, "ISA"))
        & (first == asked),
        HEADINGS: (steps == heading_relation(index)).any(axis=0),
        LIKENESS: ((first == asked) & (short | alike_last))
        | ((second == asked) & short)
        | ((third == asked) & alike_first),
        BRIDGE: short | alike_first | alike_last | mutual[0] | mutual[2],
    }
    return np.select(list(rules.values()), list(rules), LOOSE)


def stated_worth(kinds: Array, patterns: Array) -> Array:
    """What patterns are worth before anything is learned."""
    return np.asarray(_WORTH[kinds] * np.where(is_short(patterns), 1, _LONGER))


def is_short(patterns: Array) -> Array:
    """True for each pattern of two links."""
    return np.asarray(relations_of(patterns)[2] == NONE)


def pattern_words(index: Index, sought: Sought, pattern: int) -> str:
    """A pattern from subject to object, such as "A inhibits B, B causes C"."""
    clauses = []
    for step, relation in enumerate(
        _from_subject(index, sought, np.array([pattern]))[:, 0].tolist()
    ):
        near, far = "ABCD"[step], "ABCD"[step + 1]
        if relation == heading_relation(index):
            clauses.append(f"{near} is indexed with {far}")
        elif relation != NONE:
            predicate = index.predicates[relation >> 1]
            ends = (near, far) if relation & 1 or predicate.symmetric else (far, near)
            clauses.append(f" {predicate.wording} ".join(ends))
    return ", ".join(clauses)


def opposites(index: Index) -> Array:
    """Each relation as seen from its other end; then that of headings; and last NONE."""
    last = heading_relation(index)
    return index.memo("opposites", lambda: np.append(inverse(index, np.arange(last)), [last, NONE]))


def _from_subject(index: Index, sought: Sought, patterns: Array) -> Array:
    """The patterns' relations, read from the hypothesis's subject to its object."""
    relations = relations_of(patterns)
    if sought.role == "object":
        return relations
    turned = opposites(index)[relations]
    return np.where(relations[2] == NONE, turned[[1, 0, 2]], turned[::-1])


def _is(index: Index, relations: Array, *predicates: str) -> Array:
    """True for each relation that goes from the subject of one of the predicates to its object."""
    numbers = (index.predicate_number(name) for name in predicates)
    return np.isin(relations, [2 * number + 1 for number in numbers])


def _effects(index: Index) -> Array:
    """Each relation's effect on its other end, in the order of `opposites`."""
    return np.array([*((0, predicate.effect) for predicate in index.predicates), (0, 0)]).ravel()
