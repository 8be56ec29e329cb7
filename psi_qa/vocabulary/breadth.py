"""Which concepts are too general to be an answer, and which are classes of substances."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain

from psi_qa.vocabulary.general import CLASS_NAME, GENERIC_NAMES
from psi_qa.vocabulary.merged import Concepts, Merged
from psi_qa.vocabulary.type_labels import CONDITIONS

_ROLE = "CHEBI:50906"
_EMPTY_ROLE = re.compile(r"metabolite$|\brole$|^(application|xenobiotic)$|Bronsted|contaminant")
# Study design, statistics, society, information and places.
_GENERIC_TREES = (
    "E05.318",
    "E05.337",
    "G17",
    "H",
    "I01",
    "I02",
    "K",
    "L",
    "N03",
    "N04",
    "N05",
    "V",
    "Z",
)
_PLURAL = re.compile(r"[^suio]s(,|$)")
_DEFINES_CLASS = re.compile(r"Any |A class |A family |A group |Compounds ")
_MANY = 100  # descendants that make one of MeSH's upper headings general
_VERY_MANY = 1200  # and any concept outside MeSH


def breadth(concepts: Concepts) -> tuple[list[bool], list[bool]]:
    """For each concept, whether it is generic and whether it is a class of substances."""
    below: Counter[int] = Counter()
    roles, role = set(), concepts.numbers.get(_ROLE)
    for ancestors in concepts.ancestors_by_source.values():
        below |= Counter(chain.from_iterable(ancestors.values()))
        roles.update(number for number, above in ancestors.items() if role in above)
    generic, is_class = [], []
    for number, concept in enumerate(concepts.all):
        is_role = number in roles and not concept.has_term_in("DRUGBANK")
        generic.append(_is_generic(concept, below.get(number, 0), is_role))
        children = concepts.children.get(number, ())
        is_class.append(concept.type == "chemical" and (is_role or _is_class(concept, children)))
    return generic, is_class


def _is_generic(concept: Merged, descendants: int, is_role: bool) -> bool:
    if concept.name.lower() in GENERIC_NAMES:
        return True
    if not concept.trees:
        is_heading = descendants > _MANY and concept.name.startswith("Abnormal")
        return (
            descendants > _VERY_MANY
            or is_heading
            or bool(is_role and _EMPTY_ROLE.search(concept.name))
        )
    depth = min(tree.count(".") for tree in concept.trees)
    if concept.type in CONDITIONS:
        return depth < 3 and (
            "Manifestations" in concept.name
            or "Signs and" in concept.name
            or "Patholog" in concept.name
        )
    if concept.type == "other":
        return depth < 2 or concept.is_in(*_GENERIC_TREES)
    if "Phenomena" in concept.name or concept.is_in("E02.319.267"):  # or a route of administration
        return True
    limit = 2 if concept.is_in("D27", "B01") else 0 if concept.is_in("A", "B", "E04") else 1
    return depth <= limit and (depth == 0 or descendants > _MANY)


def _is_class(concept: Merged, children: Sequence[int]) -> bool:
    if concept.is_in("D27") or CLASS_NAME.search(concept.name):
        return not concept.has_term_in("DRUGBANK") or len(children) > _MANY
    if concept.has_term_in("DRUGBANK"):
        return False
    if concept.trees:
        return bool(_PLURAL.search(concept.name))
    definitions = (term.term.definition for term in concept.terms)
    return len(children) > 2 or any(map(_DEFINES_CLASS.match, definitions))
