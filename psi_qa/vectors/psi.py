"""The PSI space (Cohen, Schvaneveldt and Rindflesch 2009), on arrays alone.

Members are the concepts that have claims, numbered from 0. A relation is a pair of rotations, in
steps to the right: that of the wanted member within the cue's semantic vector, and that of the cue
within the wanted member's. With the subject as cue, this is `Predicate.rotations`.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from psi_qa.records import Method
from psi_qa.vectors.elemental import NON_ZEROS, elemental_positions, products, superpose
from psi_qa.vectors.encoding import Encoder, Terms

VERSION = 1
DEFAULT_DIMENSION = 1500
# More cues than this drown each other, and each costs another 20 rows of the space.
_MOST_CUES = 12


@dataclass(frozen=True, slots=True)
class Scores:
    """The PSI cosine (the larger of the two directions), and what the method ranks by."""

    cosine: np.ndarray
    strength: np.ndarray


class PsiSpace:
    """Elemental and semantic vectors of all members. It never changes, so threads may share it."""

    def __init__(
        self, *, positions: np.ndarray, vectors: np.ndarray, norms: np.ndarray, units: np.ndarray
    ) -> None:
        # Plain views, as slicing a np.memmap is several times slower.
        self._positions = np.asarray(positions)
        self._vectors = np.asarray(vectors)
        self._norms = np.asarray(norms)
        self._units = np.asarray(units)

    @classmethod
    def encode(
        cls,
        ids: Sequence[str],
        subjects: np.ndarray,
        objects: np.ndarray,
        rotations: np.ndarray,
        counts: np.ndarray,
        *,
        dimension: int,
        seed: int,
        method: Method = "default",
    ) -> "PsiSpace":
        """Encode distinct affirmed claims. `rotations[claim]` is its `Predicate.rotations`."""
        positions = elemental_positions(ids, dimension, seed)
        encoder = Encoder(positions, dimension)
        encoder.encode(
            Terms(
                owners=np.concatenate([subjects, objects]),
                others=np.concatenate([objects, subjects]),
                rotations=rotations.T.ravel(),
                weights=np.tile(_weights(counts, method), 2),
            )
        )
        return cls(
            positions=positions, vectors=encoder.vectors, norms=encoder.norms, units=encoder.units
        )

    def arrays(self) -> dict[str, np.ndarray]:
        """What to save, by the names that the constructor takes."""
        return {
            "positions": self._positions,
            "vectors": self._vectors,
            "norms": self._norms,
            "units": self._units,
        }

    def search(
        self, cues: np.ndarray, rotations: tuple[int, int], *, method: Method = "default"
    ) -> Scores:
        """Score every member as the other end of a relation with the superposed `cues`."""
        cues = np.asarray(cues, np.intp)
        cues = cues[np.argsort(-self._norms[cues], kind="stable")[:_MOST_CUES]]
        semantic = self._vectors[:, cues].sum(axis=1, dtype=np.float32)
        elemental = superpose(self._positions[:, cues], len(semantic))
        norm = max(float(np.linalg.norm(semantic)), 1.0)
        in_cue = products(self._positions, np.roll(semantic, -rotations[0]))
        in_cue /= norm * NON_ZEROS**0.5
        in_member = self._project(np.roll(elemental, rotations[1])) / self._norms
        in_member /= max(float(np.linalg.norm(elemental)), 1.0)
        cosine = np.maximum(in_cue, in_member)
        if method == "paper":
            return Scores(cosine, cosine)
        strength = (in_cue * self._norms + in_member * norm) / np.sqrt(self._norms**2 + norm**2)
        return Scores(cosine, strength)

    def _project(self, sparse: np.ndarray) -> np.ndarray:
        """Every semantic vector's product with a sparse vector of small whole numbers."""
        total = np.zeros(len(self._norms), np.int16)
        for row in np.flatnonzero(sparse).tolist():
            step = np.add if sparse[row] > 0 else np.subtract
            for _ in range(abs(sparse[row])):
                step(total, self._vectors[row], out=total)
        return total


def _weights(counts: np.ndarray, method: Method) -> np.ndarray:
    papers = np.maximum(counts, 1, dtype=np.float32)
    return np.asarray(np.rint(papers if method == "paper" else 1 + np.log(papers)))
