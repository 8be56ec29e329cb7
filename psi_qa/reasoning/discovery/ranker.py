"""A small network that learns to put a hidden answer above its rivals. Arrays only."""

import numpy as np

from psi_qa.store.arrays import Array

_NETWORKS, _UNITS = 3, 48  # trained apart and averaged
_STEPS, _BATCH, _RATE = 350, 24, 0.012
_DECAY = 8.0  # the penalty on squared weights, against the summed loss of all examples


def score(weights: Array, table: Array) -> Array:
    """The log-odds that the networks add to each row of a standardised table."""
    return np.asarray(np.mean([_forward(one, table)[0] for one in weights], axis=0))


def train(table: Array, contests: Array, offsets: Array, seed: int) -> Array:
    """Minimise the softmax loss of each contest: rows of `table`, of which the first should win.

    `offsets`, shaped like `contests`, are added to the scores. A network is one matrix: a row for
    each feature, then the biases, then the output weights; a column for each unit, then one that
    goes straight to the output.
    """
    random = np.random.default_rng(seed)
    return np.array([_descend(table, contests, offsets, random) for _ in range(_NETWORKS)])


def _descend(table: Array, contests: Array, offsets: Array, random: np.random.Generator) -> Array:
    """Adam, at a rate that falls to nothing."""
    weights = random.normal(0, 0.2, (table.shape[1] + 2, _UNITS + 1)).astype(np.float32)
    weights[:, -1] = 0
    mean, square = np.zeros((2, *weights.shape), np.float32)
    for step in range(1, _STEPS + 1):
        batch = random.integers(len(contests), size=_BATCH)
        slope = _slope(weights, table[contests[batch].ravel()], offsets[batch])
        slope += _DECAY / len(contests) * weights
        mean += 0.1 * (slope - mean)
        square += 0.01 * (slope**2 - square)
        size = np.sqrt(square / (1 - 0.99**step)) + 1e-8
        weights -= _RATE * (1 - step / _STEPS) * mean / (1 - 0.9**step) / size
    return weights


def _forward(weights: Array, table: Array) -> tuple[Array, Array]:
    sums = table @ weights[:-2] + weights[-2]
    units = np.tanh(sums[:, :-1])
    return units @ weights[-1, :-1] + sums[:, -1], units


def _slope(weights: Array, table: Array, offsets: Array) -> Array:
    scores, units = _forward(weights, table)
    scores = scores.reshape(offsets.shape) + offsets
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    error = odds / odds.sum(axis=1, keepdims=True)
    error[:, 0] -= 1
    error = error.reshape(-1, 1) / len(offsets)
    back = np.hstack([error * weights[-1, :-1] * (1 - units**2), error])
    return np.vstack([table.T @ back, back.sum(axis=0), np.append(error.T @ units, np.float32(0))])
