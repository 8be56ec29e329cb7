"""Signs that a drug is still in use.

A definition or a role has no date: ChEBI says "is used" of viomycin as it does of ethambutol. The
papers that still name a drug tell the two apart, whatever they say of it.
"""

from dataclasses import dataclass
from datetime import date

import numpy as np

from psi_qa.records import Role
from psi_qa.store.arrays import Array
from psi_qa.store.index import Index

OLD_YEARS = 25


@dataclass(frozen=True, slots=True)
class Attention:
    """The signs for each candidate of a therapeutic claim."""

    recent: Array  # papers that name the drug
    together: Array  # those of them that name the disorder too
    in_use: Array

    @property
    def currency(self) -> Array:
        """What an undated statement on each drug is worth: about 1 for one in ordinary use."""
        named = 0.6 * np.log1p(self.together) + 0.1 * np.log1p(self.recent)
        return np.asarray(np.where(self.in_use, 0.55, 0.3) + named)


def is_old(index: Index, years: Array) -> Array:
    """True for each year that is known and over `OLD_YEARS` ago, or before a time slice's end."""
    return (years > 0) & (years < (index.claims.before or date.today().year) - OLD_YEARS)


def attention(index: Index, cues: Array, candidates: Array, role: Role) -> Attention:
    """For the candidates for `role`, each counted with all its forms.

    A drug is in use if a recent paper names it. So is one that no paper names but that has a MeSH
    descriptor, which NLM gives only to a drug with a large literature.
    """
    with_cue = index.papers.naming(cues)
    groups, places = np.unique(index.vocabulary.form_group[candidates], return_inverse=True)
    forms, owners = _forms(index, groups)
    found = index.papers.postings(forms)
    pairs = owners[np.searchsorted(forms, found.concept)] * len(index.papers) + found.document
    owner, documents = np.divmod(np.unique(pairs), max(len(index.papers), 1))
    new = ~is_old(index, index.papers.year[documents])
    together = np.bincount(owner[new & np.isin(documents, with_cue)], minlength=len(groups))[places]
    if role == "object":
        recent = np.full(len(places), (~is_old(index, index.papers.year[with_cue])).sum())
        established = not len(with_cue) and _has_descriptor(index, cues).any()
    else:
        recent = np.bincount(owner[new], minlength=len(groups))[places]
        described = np.bincount(owners, _has_descriptor(index, forms), len(groups)) > 0
        established = (described & (np.bincount(owner, minlength=len(groups)) == 0))[places]
    return Attention(recent, together, (recent > 0) | established)


def _forms(index: Index, groups: Array) -> tuple[Array, Array]:
    """All the forms in some sorted groups, and the position of each one's group."""
    form_group = index.vocabulary.form_group
    variants = index.memo(
        "variant forms", lambda: np.flatnonzero(form_group != np.arange(len(form_group)))
    )
    forms = np.union1d(groups, variants[np.isin(form_group[variants], groups)]).astype(np.int32)
    return forms, np.searchsorted(groups, form_group[forms])


def _has_descriptor(index: Index, concepts: Array) -> Array:
    return np.array([id_.startswith("MESH:D") for id_ in index.vocabulary.ids(concepts)], bool)
