"""How far evidence on a subtype speaks for the disorder that was asked about."""

from dataclasses import dataclass

import numpy as np

from psi_qa.reasoning.tally import Tally
from psi_qa.records import CONCEPT_TYPES
from psi_qa.store.arrays import Array
from psi_qa.store.claims import ROLE
from psi_qa.store.index import Index
from psi_qa.vocabulary.vocabulary import Vocabulary

_INBORN = ("MESH:D030342", "MESH:D000013")  # genetic diseases; congenital abnormalities
_GENE = CONCEPT_TYPES.index("gene")
_SUBTYPE = 0.8
_INHERITED = 0.2
_TYPICAL = 0.2  # the share of subtypes that must have a sign, for it to be a sign of the whole


@dataclass(frozen=True, slots=True)
class Reach:
    """`weight` has an entry for each row of a tally, and the others one for each group."""

    weight: Array
    inherited: Array  # it is recorded only for inherited forms of a disorder that mostly is not
    untypical: Array  # it is a sign of few subtypes, and not of the disorder itself


def reach(index: Index, found: Tally, predicate: str, cue: int, ends: Array) -> Reach:
    """`ends` has, for each row, the concept at the cue's end of its claim.

    A subtype's treatment or cause is one of the disease, but its signs may be its own. The more
    subtypes have signs on record, the less each says of the whole.
    """
    forms, none = index.vocabulary.form_group, np.zeros(len(found), bool)
    direct = (forms[ends] == forms[cue]) | (found.rows.basis == ROLE)
    if direct.all():
        return Reach(np.ones(len(ends)), none, none)
    inborn = index.memo("inborn", lambda: _inborn(index.vocabulary))
    of_gene = (index.vocabulary.types[found.keys] == _GENE)[found.group] & (predicate == "CAUSES")
    apart = ~direct & (inborn[ends] | of_gene) & ~inborn[cue]
    weight = np.where(direct, 1.0, _SUBTYPE * np.where(apart, _INHERITED, 1))
    inherited = _only(found, apart)
    if predicate != "MANIFESTATION_OF":
        return Reach(weight, inherited, none)
    subtypes, ordinary = len(np.unique(ends[~direct])), len(np.unique(ends[~direct & ~apart]))
    few = found.total(found.affirming & ~apart) < max(2, _TYPICAL * ordinary)
    weight[~direct] *= 0.6 / (1 + subtypes) ** 0.75
    return Reach(weight, inherited, few & _only(found, ~direct) & ~inherited)


def _only(found: Tally, where: Array) -> Array:
    """True for each group that has support, all of it in the rows `where`."""
    supporting = found.rows.supporting
    some, others = (
        np.bincount(found.group, supporting & rows, len(found)) for rows in (where, ~where)
    )
    return np.asarray((some > 0) & (others == 0))


def _inborn(vocabulary: Vocabulary) -> Array:
    """True for each inborn disorder."""
    inborn = np.zeros(len(vocabulary), bool)
    for root in filter(None, map(vocabulary.by_id, _INBORN)):
        inborn[[root.number, *vocabulary.subtypes(root.number)]] = True
    return inborn
