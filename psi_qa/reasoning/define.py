"""What a concept is: the ontology's definition and rules, and the passages that define it."""

from functools import partial

import numpy as np

from psi_qa.evidence.collection import Collection
from psi_qa.evidence.finder import find_passages
from psi_qa.evidence.profile import MOST_FEATURES, Profile, concept_profile, text_profile
from psi_qa.records import Concept, Passage
from psi_qa.store.index import Index


def passages(index: Index, query: str, text: str, *, top: int, method: str) -> list[Passage]:
    """The best passages of a text for a concept's name or id, or for a claim in free text."""
    return find_passages(query_profile(index, query), text, top=top, method=method)


def query_profile(index: Index, query: str) -> Profile:
    """The profile of a query, with the phenotypes that the index gives its concept."""
    return text_profile(index.vocabulary, query, features=partial(phenotypes, index))


def phenotypes(index: Index, concept: Concept) -> list[Concept]:
    """A disease's signs and symptoms, the most typical first."""
    claims = index.claims
    forms = np.array(index.vocabulary.forms(concept.number))
    found = claims.find(forms, "object", index.predicate_number("MANIFESTATION_OF"))
    positions, owners = claims.rows_of(found)
    rows = claims.rows.take(positions)
    weights = np.bincount(owners, rows.strength * rows.supporting, len(found))
    best = np.argsort(-weights, kind="stable")[: min(np.count_nonzero(weights), MOST_FEATURES)]
    return [index.concept(number) for number in claims.subject[found[best]]]
