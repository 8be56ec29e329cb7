"""How much the evidence for each answer weighs, and the cautions that set an answer apart."""

import numpy as np

from psi_qa.reasoning.attention import Attention, is_old
from psi_qa.reasoning.tally import Tally
from psi_qa.store.arrays import Array
from psi_qa.store.claims import DEFINITION, INDEXING, RECORD, ROLE, SENTENCE
from psi_qa.store.index import Index

THERAPEUTIC = ("TREATS", "PREVENTS")

_BASIS = np.array([1.0, 1.0, 2.0, 0.7, 0.5])  # record, sentence, definition, role, indexing
_STUDY = np.array([1.0, 2.0, 1.8, 1.1, 0.6, 1.2])  # in the order of STUDIES
_TESTED_IN = np.array([0.9, 1.0, 0.35, 0.25])
_HEDGED, _OLD, _DENIAL = 0.3, 0.5, 0.7
_SPECIFICITY = 0.5


def scores(index: Index, found: Tally, cosine: Array, seen: Attention | None) -> Array:
    """From 0 to 1 for each group: the weight of its evidence, raised by PSI's specificity."""
    rows = found.rows
    weight = _BASIS[rows.basis] * _STUDY[rows.study] * _TESTED_IN[rows.tested_in] * rows.strength
    weight *= np.where(is_old(index, rows.year), _OLD, 1)
    if seen:
        currency = 0.5 + 0.6 * np.log1p(seen.together) + 0.15 * np.log1p(seen.drug)
        weight *= np.where(_from_ontology(found), currency[found.group], 1)
    evidence = found.total(found.affirming, weight) + _HEDGED * found.total(found.hedging, weight)
    evidence *= evidence / (evidence + _DENIAL * found.total(found.denying, weight) + 1e-9)
    merit = np.log1p(evidence * _kinds(found) ** 0.5) * (1 + _SPECIFICITY * cosine.clip(0))
    return np.asarray(merit / (merit + 1))


def cautions(index: Index, found: Tally, seen: Attention | None) -> dict[str, Array]:
    """For each caution on the evidence, true for the groups that it applies to."""
    rows, (for_, against, hedged, _) = found.rows, found.sides
    supported = for_ + hedged > 0
    current = (found.affirming | found.hedging) & ~is_old(index, rows.year)
    vouched = found.affirming & (rows.basis == DEFINITION)
    if seen:
        in_use = (seen.drug > 0)[found.group] | (vouched & (rows.strength >= 1))
        current &= in_use | ~_from_ontology(found)
        vouched &= in_use & (rows.strength > 0.65)
    vouched |= found.affirming & (rows.basis == RECORD) & (rows.paper == 0)
    stated = found.total(found.affirming & (rows.basis < ROLE)) > 0
    agreed = (for_ > 1) & (stated | (_kinds(found) > 1))
    dated = found.total(rows.year > 0) > 0
    lapsed = found.total(current) == 0
    return {
        "disputed": (against > 0) & (4 * against >= for_),
        "old": supported & lapsed & dated,
        "weak": supported & ((lapsed & ~dated) | ~(agreed | (found.total(vouched) > 0))),
    }


def _from_ontology(found: Tally) -> Array:
    return np.asarray((found.rows.basis == DEFINITION) | (found.rows.basis == ROLE))


def _kinds(found: Tally) -> Array:
    """How many kinds of source affirm each group: papers, a definition, a role, a record."""
    basis = found.rows.basis
    kinds = (
        (basis == SENTENCE) | (basis == INDEXING),
        *(basis == b for b in (DEFINITION, ROLE, RECORD)),
    )
    return np.maximum(sum(found.total(found.affirming & kind) > 0 for kind in kinds), 1)
