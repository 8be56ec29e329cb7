"""From products with rotated elemental vectors to cosines, strengths and the best few."""

from dataclasses import dataclass

import numpy as np

from psi_qa.records import Method
from psi_qa.vectors.elemental import NON_ZEROS

# The default strength from which a claim counts as read from the vectors: odds of about 3,000 to 1.
RETRIEVED = 8.0


@dataclass(frozen=True, slots=True)
class Scores:
    """The PSI cosine (the larger of the two directions), and what the method ranks by.

    The paper ranks by that cosine. The default ranks by the log-likelihood ratio of "this claim
    was encoded" to "this is noise".
    """

    cosine: np.ndarray
    strength: np.ndarray


@dataclass(frozen=True, slots=True)
class Direction:
    """Products of semantic vectors with a sum of `cues` rotated elemental vectors."""

    products: np.ndarray
    norms: np.ndarray
    units: np.ndarray | float = 1.0
    cues: int = 1


def score(one: Direction, other: Direction, dimension: int, method: Method) -> Scores:
    """Combine the two directions in which a claim can be looked for."""
    cosine = np.maximum(_cosine(one), _cosine(other)).clip(-1, 1)
    return Scores(cosine, cosine if method == "paper" else _log_odds(one, other, dimension))


def best(values: np.ndarray, count: int) -> np.ndarray:
    """The positions of the `count` largest values, largest first, with ties in order.

    >>> best(np.array([1, 3, 2, 3]), 3).tolist()
    [1, 3, 2]
    """
    # Sorting is vectorised, and unlike partitioning it does not slow down on many equal values.
    least = np.sort(values)[-count:][:1]
    above, tied = np.flatnonzero(values > least), np.flatnonzero(values == least)
    return np.concatenate([above[np.argsort(-values[above], kind="stable")], tied])[:count]


def _cosine(direction: Direction) -> np.ndarray:
    return np.asarray(direction.products / (direction.norms * (NON_ZEROS * direction.cues) ** 0.5))


def _log_odds(one: Direction, other: Direction, dimension: int) -> np.ndarray:
    """Each direction measures the claim's weight, with its vector's other claims as noise.

    They are pooled by inverse variance, so the vector with fewer claims decides. No claim weighs
    less than 1, so a smaller estimate, however exact, speaks against the claim.
    """
    precisions = [dimension / (d.cues * (d.norms * d.units) ** 2) for d in (one, other)]
    pooled = one.products * (one.units * precisions[0])
    pooled += other.products * (other.units * precisions[1])
    precision = NON_ZEROS * (precisions[0] + precisions[1])
    weight = np.maximum(pooled / precision, 1)
    return np.asarray(weight * (pooled - weight * precision / 2))
