"""Concepts that stay apart, as two MeSH ids must, but that a question means together."""

import re
from collections import defaultdict
from collections.abc import Iterator

from psi_qa.vocabulary.keys import name_key
from psi_qa.vocabulary.merged import Concepts, Links, Merged
from psi_qa.vocabulary.naming import Naming
from psi_qa.vocabulary.salts import without_salt
from psi_qa.vocabulary.type_labels import CONDITIONS, compatible

# MeSH lists these apart, although papers use one word for both.
_PAIRS = (
    ("Depression", "Depressive Disorder"),
    ("Anxiety", "Anxiety Disorders"),
    ("Headache", "Headache Disorders"),
    ("Fever", "Hyperthermia"),
    ("Ischemic Stroke", "Cerebral Infarction"),
    ("Coronary Artery Disease", "Coronary Disease"),
    ("Autism Spectrum Disorder", "Autistic Disorder"),
    ("Cognitive Dysfunction", "Cognition Disorders"),
    ("Sleepiness", "Disorders of Excessive Somnolence"),
)
# With one of these endings, a name that MeSH made a descriptor is an ester with a life of its own.
_ESTERS = ("phosphate", "sulfate", "nitrate")
_DEGREE = re.compile(
    "(?:acute|severe|mild|moderate|recurrent|transient|progressive|symptomatic|persistent) (.+)",
    re.I,
)
_MAX_STEPS = 4


def form_groups(concepts: Concepts, naming: Naming) -> dict[int, list[int]]:
    """The members of each group of forms, under the number of the plainest one."""
    plainer = dict(_plainer_forms(concepts, naming))
    groups = defaultdict(list)
    for number in sorted(plainer):
        root = number
        for _ in range(_MAX_STEPS):
            root = plainer.get(root, root)
        if root not in plainer:
            groups[root].append(number)
    return {root: [root, *members] for root, members in groups.items()}


def stand_ins(concepts: Concepts, groups: Links) -> dict[int, int]:
    """The MeSH concept that takes the names of each of its forms from outside MeSH.

    Text and MeSH indexing then agree on "breast cancer" or "warfarin sodium".
    """
    return {
        member: root
        for root, members in groups.items()
        for member in members
        if concepts.all[root].has_term_in("MESH") and not concepts.all[member].has_term_in("MESH")
    }


def _plainer_forms(concepts: Concepts, naming: Naming) -> Iterator[tuple[int, int]]:
    for number, concept in enumerate(concepts.all):
        for key in _plainer_keys(concept):
            other = naming.owner(key)
            if other is not None and other != number and _is_form(concept, concepts.all[other]):
                yield number, other
                break
    headings = {concept.name: n for n, concept in enumerate(concepts.all) if concept.trees}
    yield from ((headings[b], headings[a]) for a, b in _PAIRS if a in headings and b in headings)


def _plainer_keys(concept: Merged) -> Iterator[str]:
    """Its own name if another concept may hold it, then that name less a salt or a degree."""
    first = concept.terms[0]
    if first.space != "MESH" and not first.symbols[0]:
        yield first.keys[0]
        if concept.type in CONDITIONS and (degree := _DEGREE.fullmatch(concept.name)):
            yield name_key(degree[1])
    if concept.type == "chemical" and (name := without_salt(concept.name)):
        yield name_key(name)


def _is_form(concept: Merged, plainer: Merged) -> bool:
    if "other" in (concept.type, plainer.type) or not compatible(concept.type, plainer.type):
        return False
    if concept.type in CONDITIONS:  # acute leukemia is no mere degree of leukemia
        return not (_DEGREE.fullmatch(concept.name) and (plainer.is_in("C04") or not plainer.trees))
    if plainer.is_in("D01") and without_salt(concept.name):  # nor silver nitrate a form of silver
        return plainer.name == "Lithium"
    return not (concept.trees and concept.name.lower().endswith(_ESTERS))
