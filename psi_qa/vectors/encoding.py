"""Semantic vectors as sums of rotated elemental vectors, built in blocks that fit the cache."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from psi_qa.vectors.elemental import SIGNS

_BLOCK = 128  # members summed at once
_BATCH = 4096  # terms added at once, so that a hub needs no more memory than any other member
_THREADS = 2
_PEAK = 127


@dataclass(frozen=True, slots=True)
class Terms:
    """Each term adds `weight` times `other`'s elemental vector, rotated right, to `owner`'s sum."""

    owners: np.ndarray
    others: np.ndarray
    rotations: np.ndarray
    weights: np.ndarray


class Encoder:
    """Sums terms into int8[dimension, n], with each column's norm and the worth of its unit.

    Weights are whole numbers, so the sums are exact and the order of the terms cannot matter.
    """

    def __init__(self, positions: np.ndarray, dimension: int) -> None:
        members = positions.shape[1]
        self._positions = np.ascontiguousarray(positions.T)
        self.vectors = np.empty((dimension, members), np.int8)
        self.norms = np.empty(members, np.float32)
        self.units = np.ones(members, np.float32)

    def encode(self, terms: Terms) -> None:
        """Fill `vectors`, `norms` and `units`."""
        count = -(-len(self.norms) // _BLOCK)
        # Sixteen-bit keys get numpy's radix sort.
        blocks = (terms.owners // _BLOCK).astype(np.min_scalar_type(count))
        order = np.argsort(blocks, kind="stable")
        bounds = np.searchsorted(blocks[order], np.arange(count + 1, dtype=blocks.dtype))

        def fill(share: np.ndarray) -> None:
            for block in share.tolist():
                chosen = order[bounds[block] : bounds[block + 1]]
                self._keep(block * _BLOCK, self._sums(terms, chosen))

        with ThreadPoolExecutor(_THREADS) as pool:
            list(pool.map(fill, np.array_split(np.arange(count), 8 * _THREADS)))

    def _sums(self, terms: Terms, chosen: np.ndarray) -> np.ndarray:
        dimension = len(self.vectors)
        sums = np.zeros(dimension * _BLOCK, np.float32)
        for start in range(0, len(chosen), _BATCH):
            batch = chosen[start : start + _BATCH]
            # Rotating left keeps every cell in range: a negative index wraps round by itself.
            left = terms.rotations[batch].astype(np.intp) % dimension - dimension
            cells = self._positions.take(terms.others[batch], axis=0).astype(np.intp)
            cells *= _BLOCK
            cells += (left * _BLOCK + terms.owners[batch] % _BLOCK)[:, None]
            np.add.at(sums, cells.ravel(), np.outer(terms.weights[batch], SIGNS).ravel())
        return sums.reshape(dimension, _BLOCK)

    def _keep(self, first: int, sums: np.ndarray) -> None:
        """Store a block. The few columns that do not fit in a byte are scaled down."""
        sums = sums[:, : len(self.norms) - first]
        norms = np.sqrt(np.einsum("ij,ij->j", sums, sums))
        large = np.flatnonzero(norms > _PEAK)
        if len(large):
            units = np.maximum(np.abs(sums[:, large]).max(axis=0) / _PEAK, 1)
            sums[:, large] = np.rint(sums[:, large] / units)
            norms[large] = np.linalg.norm(sums[:, large], axis=0)
            self.units[first + large] = units
        # A zero vector gets the norm 1, so that its cosines are 0 and not NaN.
        self.norms[first : first + _BLOCK] = np.maximum(norms, 1)
        self.vectors[:, first : first + _BLOCK] = sums
