"""Reflective Random Indexing: general relatedness, from the documents that concepts occur in."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from psi_qa.vectors.elemental import SIGNS, elemental_positions

DIMENSION = 500  # the paper's
_SLAB = 20  # dimensions built at once, so that the document vectors are never held whole


@dataclass(frozen=True, slots=True)
class Occurrences:
    """Item `items[i]` occurs once in document `documents[i]`. Pairs may repeat."""

    documents: np.ndarray
    items: np.ndarray


class RriSpace:
    """One unit vector for each concept: float32[dimension, n]. It is zero with no document."""

    def __init__(self, *, vectors: np.ndarray) -> None:
        self._vectors = np.asarray(vectors)

    @classmethod
    def encode(
        cls, names: list[str], terms: Occurrences, concepts: Occurrences, *, count: int, seed: int
    ) -> "RriSpace":
        """Sum weighted terms into documents, then documents into each of `count` concepts.

        `names` are the terms' names, which seed their elemental vectors.
        """
        documents = 1 + int(max(o.documents.max(initial=0) for o in (terms, concepts)))
        weighted = _log_entropy(_frequencies(terms, (documents, len(names))))
        frequencies = _frequencies(concepts, (documents, count)).T
        elemental = np.zeros((DIMENSION, len(names)), np.int8)
        np.put_along_axis(elemental, elemental_positions(names, DIMENSION, seed), SIGNS[:, None], 0)
        slabs = np.split(elemental, DIMENSION // _SLAB)
        lengths = np.sqrt(sum(np.square(weighted @ slab.T).sum(axis=1) for slab in slabs))
        weighted.data /= np.repeat(_nonzero(lengths), np.diff(weighted.indptr))
        vectors = np.empty((DIMENSION, count), np.float32)
        for rows, slab in zip(np.split(vectors, len(slabs)), slabs, strict=True):
            rows[:] = (frequencies @ (weighted @ slab.T)).T
        vectors /= _nonzero(np.sqrt(np.einsum("ij,ij->j", vectors, vectors)))
        return cls(vectors=vectors)

    def arrays(self) -> dict[str, np.ndarray]:
        """What to save, by the names that the constructor takes."""
        return {"vectors": self._vectors}

    def relatedness(self, concept: int) -> np.ndarray:
        """The cosine of `concept` with every concept."""
        return np.asarray(np.ascontiguousarray(self._vectors[:, concept]) @ self._vectors)


def _frequencies(occurrences: Occurrences, shape: tuple[int, int]) -> Any:
    from scipy.sparse import csr_array  # slow to import, and needed only to build

    ones = np.ones(len(occurrences.items), np.float32)
    return csr_array((ones, (occurrences.documents, occurrences.items)), shape=shape)


def _log_entropy(frequencies: Any) -> Any:
    """log(1 + frequency), times 1 for a term of one document down to 0 for one spread evenly."""
    documents, terms = frequencies.shape
    columns = frequencies.indices
    shares = frequencies.data / np.bincount(columns, frequencies.data, terms)[columns]
    entropy = -np.bincount(columns, shares * np.log(shares), terms) / np.log(max(documents, 2))
    # Rounded, or the error left of a zero weight would be blown up by normalising.
    weights = np.round(1 - entropy, 9).astype(np.float32)
    frequencies.data = np.log1p(frequencies.data) * weights[columns]
    return frequencies


def _nonzero(lengths: np.ndarray) -> np.ndarray:
    return np.where(lengths > 0, lengths, 1)
