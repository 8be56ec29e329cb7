"""What a pattern of relations says on its face: its direction of effect, and its stated worth."""

from dataclasses import dataclass

import numpy as np

from psi_qa.predicates import predicate_named
from psi_qa.reasoning.discovery.graph import heading_relation
from psi_qa.reasoning.discovery.walk import NONE, relations_of
from psi_qa.reasoning.ties import inverse
from psi_qa.records import CONCEPT_TYPES, Role
from psi_qa.store.arrays import Array
from psi_qa.store.index import Index

# The kinds of pattern. The last two speak against the hypothesis.
MECHANISM, COUNTER, LIKENESS, BRIDGE, HEADINGS, LOOSE, ADVERSE, OPPOSITE = range(8)
WORTH = np.array([1, 0.4, 0.3, 0.15, 0.03, 0.01, 0, 0], np.float32)
LONGER = 0.3  # the share of its worth that a third link leaves to a path
REASONS = (
    "the effects along the path add up",
    "it acts on something that goes with the other",
    "it is known of something alike",
    "both are linked to the same thing",
    "papers on each share MeSH headings, which is a weak link",
    "a chain of claims joins them",
)


@dataclass(frozen=True, slots=True)
class Sought:
    """The `role` of `predicate` to a cue. With no predicate, any connection will do."""

    predicate: str | None
    role: Role

    @property
    def effect(self) -> int:
        """1 if the subject is to raise the object, -1 if it is to lower it, else 0."""
        return predicate_named(self.predicate).effect if self.predicate else 0

    @property
    def types(self) -> list[int]:
        """The types that can fill the role. An untyped concept fits any."""
        predicate = predicate_named(self.predicate or "")
        types = predicate.subjects if self.role == "subject" else predicate.objects
        return sorted(map(CONCEPT_TYPES.index, {*types, "other"}))

    def relation(self, index: Index) -> int:
        """The relation in which an answer stands to the cue; negative if the index has none."""
        if (number := index.predicate_number(self.predicate or "")) < 0:
            return -2
        return 2 * number + (self.role == "object" and not index.predicates[number].symmetric)


def kinds_of(index: Index, sought: Sought, patterns: Array) -> Array:
    """The kind of each pattern, as a ground for what is sought."""
    first, second, third = _from_subject(index, sought, patterns)
    short, effect = third == NONE, _effects(index)
    back = opposites(index)
    is_a, sign_of, causes, predisposes = (
        2 * index.predicate_number(name) + 1
        for name in ("ISA", "MANIFESTATION_OF", "CAUSES", "PREDISPOSES")
    )
    passing = effect.copy()
    passing[[is_a, NONE]] = 1
    acts = (effect[first] != 0) | (effect[second] != 0) | (effect[third] != 0)
    chain = passing[first] * passing[second] * passing[third] * acts
    # The subject acts on a sign of the object, or on something that the object itself changes.
    counter = short * effect[first] * (effect[back[second]] + (second == sign_of))
    wanted = sought.effect
    rules = {
        OPPOSITE: chain * wanted < 0,
        MECHANISM: (chain != 0) & bool(wanted or not sought.predicate),
        COUNTER: counter * wanted > 0,
        ADVERSE: (counter * wanted < 0)
        | (np.isin(first, (causes, predisposes)) & (second != back[first]) & (wanted < 0)),
        HEADINGS: (first == heading_relation(index)) | (second == heading_relation(index)),
        LIKENESS: _alike(index, sought, first, second, third),
        BRIDGE: short,
    }
    return np.select(list(rules.values()), list(rules), LOOSE)


def stated_worth(kinds: Array, patterns: Array) -> Array:
    """What patterns are worth where there is nothing to learn from."""
    return np.asarray(WORTH[kinds] * np.where(relations_of(patterns)[2] == NONE, 1, LONGER))


def _alike(index: Index, sought: Sought, first: Array, second: Array, third: Array) -> Array:
    """The sought claim holds of something that is tied to one end, or shares a tie with it."""
    number, back = index.predicate_number(sought.predicate or ""), opposites(index)
    if number < 0:
        return np.zeros(len(first), bool)
    asked = back[2 * number]
    return np.asarray(
        ((first == asked) & ((third == NONE) | (second == back[third])))
        | ((second == asked) & (third == NONE))
        | ((third == asked) & (first == back[second]))
    )


def _from_subject(index: Index, sought: Sought, patterns: Array) -> Array:
    """The patterns' relations, read from the hypothesis's subject to its object."""
    relations = relations_of(patterns)
    if sought.role == "object":
        return relations
    turned = opposites(index)[relations]
    return np.where(relations[2] == NONE, turned[[1, 0, 2]], turned[::-1])


def opposites(index: Index) -> Array:
    """Each relation from its other end, then that of headings, and NONE."""
    last = heading_relation(index)
    return np.append(inverse(index, np.arange(last)), [last, NONE])


def _effects(index: Index) -> Array:
    """Each relation's effect on its other end, in the order of `opposites`."""
    effects = [(0, predicate.effect) for predicate in index.predicates]
    return np.array([*effects, (0, 0)]).ravel()
