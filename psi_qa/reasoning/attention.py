"""How much the recent papers of an index speak of a drug.

A definition or a role has no date: ChEBI says "is used" of tacrine as it does of donepezil. The
papers that still name a drug tell the two apart, whatever they say of it.
"""

from dataclasses import dataclass
from datetime import date

import numpy as np

from psi_qa.records import Role
from psi_qa.store.arrays import Array, look_up
from psi_qa.store.index import Index

OLD_YEARS = 25


@dataclass(frozen=True, slots=True)
class Attention:
    """For each candidate, the recent papers that name the drug, and that name its disorder too."""

    drug: Array
    together: Array


def is_old(index: Index, years: Array) -> Array:
    """True for each year that is known and over `OLD_YEARS` ago, or before a time slice's end."""
    return (years > 0) & (years < (index.claims.before or date.today().year) - OLD_YEARS)


def attention(index: Index, cues: Array, candidates: Array, role: Role) -> Attention:
    """For the candidates for `role` of a therapeutic claim, each counted with all its forms."""
    papers = index.papers
    with_cue = papers.naming(cues)
    with_cue = with_cue[~is_old(index, papers.year[with_cue])]
    groups, places = np.unique(index.vocabulary.form_group[candidates], return_inverse=True)
    owners, documents = _recent_papers(index, groups)
    together = np.bincount(owners[np.isin(documents, with_cue)], minlength=len(groups))[places]
    if role == "object":
        return Attention(np.full(len(candidates), len(with_cue)), together)
    return Attention(np.bincount(owners, minlength=len(groups))[places], together)


def _recent_papers(index: Index, groups: Array) -> tuple[Array, Array]:
    """Each pair of a position in `groups` and a recent paper that names one of its forms."""
    papers, form_group = index.papers, index.vocabulary.form_group
    variants = index.memo(
        "variant forms", lambda: np.flatnonzero(form_group != np.arange(len(form_group)))
    )
    forms = np.union1d(groups, variants[np.isin(form_group[variants], groups)]).astype(np.int32)
    found = papers.postings(forms)
    recent = ~is_old(index, papers.year[found.document])
    owners = look_up(groups, np.arange(len(groups)), form_group[found.concept[recent]], 0)
    size = len(papers) + 1
    return np.divmod(np.unique(owners.astype(np.int64) * size + found.document[recent]), size)
