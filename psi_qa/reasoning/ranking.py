"""How much the evidence for each answer weighs, and the cautions that set an answer apart."""

from datetime import date

import numpy as np

from psi_qa.predicates import STANDINGS
from psi_qa.reasoning.tally import Tally
from psi_qa.store.arrays import Array
from psi_qa.store.claims import DEFINITION, INDEXING, RECORD, ROLE, SENTENCE
from psi_qa.store.index import Index

OLD_YEARS = 25
THERAPEUTIC = ("TREATS", "PREVENTS")
STANDING_CAUTIONS = tuple(name.lower() for name in STANDINGS)

_BASIS = np.array([1.0, 1.0, 1.5, 1.0, 0.5])  # record, sentence, definition, role, indexing
_STUDY = np.array([1.0, 2.0, 1.8, 1.1, 0.6, 1.2])  # in the order of STUDIES
_TESTED_IN = np.array([0.9, 1.0, 0.35, 0.25])
_HEDGED, _OLD, _DENIAL = 0.3, 0.5, 0.7
_SPECIFICITY = 0.5


def scores(index: Index, found: Tally, cosine: Array) -> Array:
    """From 0 to 1 for each group: the weight of its evidence, raised by PSI's specificity."""
    rows = found.rows
    weight = _BASIS[rows.basis] * _STUDY[rows.study] * _TESTED_IN[rows.tested_in] * rows.strength
    weight *= np.where(_is_old(index, rows.year), _OLD, 1)
    evidence = found.total(found.affirming, weight) + _HEDGED * found.total(found.hedging, weight)
    evidence *= evidence / (evidence + _DENIAL * found.total(found.denying, weight) + 1e-9)
    merit = np.log1p(evidence) * _kinds(found) ** 0.5 * (1 + _SPECIFICITY * cosine.clip(0))
    return np.asarray(merit / (merit + 1))


def cautions(
    index: Index, found: Tally, predicate: str, subjects: Array, objects: Array
) -> dict[str, Array]:
    """For each caution, true for the groups that it applies to.

    `subjects` and `objects` have each group's two concepts.
    """
    rows, (for_, against, hedged, _) = found.rows, found.sides
    supporting = found.affirming | found.hedging
    curated = found.total(found.affirming & (rows.basis == RECORD) & (rows.paper == 0)) > 0
    stated = found.total(found.affirming & (rows.basis < ROLE)) > 0
    defined = found.total(found.affirming & (rows.basis == DEFINITION)) > 0
    agreed = (for_ > 1) & (stated | (_kinds(found) > 1))
    trusted = curated | agreed | (defined & (predicate not in THERAPEUTIC))
    flags = {
        name.lower(): np.isin(subjects, _with_standing(index, number, subjects, objects))
        for number, name in enumerate(STANDINGS)
        if predicate in THERAPEUTIC
    }
    return flags | {
        "disputed": (against > 0) & (4 * against >= for_),
        "old": (for_ + hedged > 0) & (found.total(supporting & ~_is_old(index, rows.year)) == 0),
        "weak": (for_ + hedged > 0) & ~trusted,
    }


def standing_claims(index: Index, subject: int, object: int) -> Array:
    """The supported standings of a drug or its forms: in general, or for one disorder."""
    table = index.standings
    found = table.find(np.array(index.vocabulary.forms(subject)), "subject")
    applies = (table.object[found] == table.subject[found]) | (table.object[found] == object)
    return np.asarray(found[applies & (table.support[found] > 0)])


def _with_standing(index: Index, standing: int, subjects: Array, objects: Array) -> list[int]:
    table = index.standings
    groups = index.vocabulary.form_group
    some = np.isin(groups[subjects], groups[table.subject[table.predicate == standing]])
    return [
        subject
        for subject, object in zip(subjects[some].tolist(), objects[some].tolist(), strict=True)
        if standing in table.predicate[standing_claims(index, subject, object)]
    ]


def _kinds(found: Tally) -> Array:
    """How many kinds of source affirm each group: papers, a definition, a role, a record."""
    basis = found.rows.basis
    kinds = (
        (basis == SENTENCE) | (basis == INDEXING),
        *(basis == b for b in (DEFINITION, ROLE, RECORD)),
    )
    return np.maximum(sum(found.total(found.affirming & kind) > 0 for kind in kinds), 1)


def _is_old(index: Index, years: Array) -> Array:
    return (years > 0) & (years < (index.claims.before or date.today().year) - OLD_YEARS)
