"""Which terms are one concept.

Cross-references are often loose, and following them all chains different things together. So links
are taken strongest first, and none may bring two terms of one namespace into a concept.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from psi_qa.records.concepts import ConceptType, Term
from psi_qa.vocabulary.ids import canonical_id, namespace
from psi_qa.vocabulary.type_labels import compatible

_MIN_KEY = 4  # shorter names agree by chance
_MAX_SHARERS = 8  # a name or reference that more terms share identifies none of them


@dataclass(slots=True)
class Known:
    """A term, with its type and the keys of its names (its own name first)."""

    term: Term
    type: ConceptType
    names: list[str]
    keys: list[str]
    symbols: list[str]

    def plain_keys(self) -> list[str]:
        """The keys of its names that are not abbreviations."""
        pairs = zip(self.keys, self.symbols, strict=True)
        return [key for key, symbol in pairs if not symbol and len(key) >= _MIN_KEY]


def distinct_terms(terms: Iterable[Term]) -> list[Term]:
    """One term for each id, with canonical ids throughout, whatever the order of the input."""
    stated = defaultdict(list)
    for term in terms:
        stated[canonical_id(term.id)].append(term)
    return [_united(id, versions) for id, versions in stated.items()]


def _united(id: str, versions: list[Term]) -> Term:
    if len(versions) > 1:
        versions.sort(key=lambda t: (not t.name, not t.tree_numbers, not t.definition, repr(t)))
    first, *rest = versions
    synonyms, same_as, parents = first.synonyms, first.same_as, first.parents
    defined_by, trees, type = first.defined_by, first.tree_numbers, first.type
    definition = first.definition
    for other in rest:
        synonyms += (other.name, *other.synonyms)
        same_as, parents = same_as + other.same_as, parents + other.parents
        defined_by, trees = defined_by + other.defined_by, trees + other.tree_numbers
        type, definition = type or other.type, definition or other.definition
    ids = (tuple(map(canonical_id, ids)) for ids in (same_as, parents, defined_by))
    same_as, parents, defined_by = ids
    return Term(
        id, first.name or id, type, synonyms, same_as, parents,
        definition, defined_by, trees, first.is_property,
    )  # fmt: skip


def merge(terms: Sequence[Known]) -> list[list[int]]:
    """Groups of positions in `terms`, which is in order of precedence. Each is in that order."""
    groups = [[position] for position in range(len(terms))]
    spaces = [namespace(known.term.id) for known in terms]
    links = sorted([*_referenced(terms, spaces), *_named_alike(terms, spaces)])
    for _, one, other in links:
        united = groups[one] + groups[other]
        if len({spaces[position] for position in united}) == len(united):
            united.sort()
            for position in united:
                groups[position] = united
    return [group for position, group in enumerate(groups) if group[0] == position]


def _referenced(terms: Sequence[Known], spaces: list[str]) -> Iterator[tuple[int, int, int]]:
    """Links, with their weakness, between terms that refer to each other or to one outside id."""
    positions = {known.term.id: position for position, known in enumerate(terms)}
    direct, outside = set(), defaultdict(list)
    for position, known in enumerate(terms):
        for id in known.term.same_as:
            if id not in positions:
                outside[id].append(position)
            elif spaces[positions[id]] != spaces[position]:
                direct.add((min(position, positions[id]), max(position, positions[id])))
    partners = Counter((a, spaces[b]) for pair in direct for a, b in (pair, pair[::-1]))
    for one, other in direct:
        if (distance := _name_distance(terms[one], terms[other])) is not None:
            yield 2 * distance, one, other
        elif partners[one, spaces[other]] == partners[other, spaces[one]] == 1:
            yield 8, one, other
    for one, other in _pairs(outside.values(), spaces):
        if (distance := _name_distance(terms[one], terms[other])) is not None:
            yield 2 * distance + 1, one, other


def _named_alike(terms: Sequence[Known], spaces: list[str]) -> Iterator[tuple[int, int, int]]:
    """Links between terms where the name of one is a name of the other, and of no rival."""
    holders = defaultdict(list)
    for position, known in enumerate(terms):
        if not known.term.is_property:
            for key in known.plain_keys():
                holders[key].append(position)
    for key, sharers in holders.items():
        for one, other in _pairs([sharers], spaces) if len(sharers) > 1 else ():
            if not compatible(terms[one].type, terms[other].type):
                continue
            by_synonym = [position for position in (one, other) if terms[position].keys[0] != key]
            if not by_synonym:
                yield 1, one, other
            elif len(by_synonym) == 1 and _is_only(by_synonym[0], sharers, spaces):
                yield 6, one, other


def _is_only(position: int, sharers: list[int], spaces: list[str]) -> bool:
    return all(other == position or spaces[other] != spaces[position] for other in sharers)


def _pairs(lists: Iterable[list[int]], spaces: list[str]) -> Iterator[tuple[int, int]]:
    for sharers in lists:
        if 1 < len(distinct := sorted(set(sharers))) <= _MAX_SHARERS:
            yield from (
                (a, b) for a in distinct for b in distinct if a < b and spaces[a] != spaces[b]
            )


def _name_distance(one: Known, other: Known) -> int | None:
    """0 for the same name, 1 if one's name is the other's synonym, 2 for a shared synonym."""
    if one.keys[0] == other.keys[0]:
        return 0
    if one.keys[0] in other.keys or other.keys[0] in one.keys:
        return 1
    return None if set(one.plain_keys()).isdisjoint(other.plain_keys()) else 2
