"""What is learned for one predicate and role, once for each state of an index."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from psi_qa.reasoning.discovery import ranker
from psi_qa.reasoning.discovery.examples import FEWEST, RIVALS, Example, examples
from psi_qa.reasoning.discovery.features import FAMILY, Features
from psi_qa.reasoning.discovery.patterns import Sought
from psi_qa.store.arrays import Array, Arrays, look_up
from psi_qa.store.index import Index
from psi_qa.vectors.scoring import best

_FEATURES = 140
_RAREST = 5  # examples that a feature must be worth
_STATED = 0.5  # the weight of the stated patterns, which learning then corrects


@dataclass(frozen=True, slots=True)
class Model:
    """The features in use, how each is standardised, and the networks on them."""

    keys: Array
    centre: Array
    scale: Array
    lift: Array  # how much more of each feature hidden answers have than their rivals
    weights: Array
    typical: Array  # the median log-odds of a hidden answer
    pairs: Array  # how many it learned from

    def odds(self, features: Features, grounds: Array) -> Array:
        """Each candidate's odds, where 1 is as good as the typical known pair looks when hidden."""
        table = (features.table(self.keys) - self.centre) / self.scale
        learned = ranker.score(self.weights, table) - self.typical
        return np.asarray(np.exp(learned.clip(-30, 30)) * grounds**_STATED)

    def lift_of(self, patterns: Array) -> Array:
        """How well each pattern predicts. One that was too rare to learn of gets 1."""
        return look_up(self.keys, self.lift, patterns, 1)

    def best_patterns(self, count: int) -> Array:
        """The patterns that tell hidden answers from their rivals best."""
        patterns = self.keys[(self.keys < FAMILY) & (self.lift > 1)]
        return np.asarray(patterns[best(self.lift_of(patterns), count)])


def model_of(index: Index, sought: Sought) -> Model | None:
    """The kept model, or None where the index has too few known pairs."""
    if (relation := sought.relation(index)) < 0:
        return None
    arrays = index.cached(
        f"patterns-7-{relation}", lambda: learn(list(examples(index, sought)), index.manifest.seed)
    )
    return Model(**arrays) if arrays else None


def learn(found: Sequence[Example], seed: int) -> Arrays:
    """The arrays of a model, or none."""
    if sum(example.hidden.sum() for example in found) < FEWEST:
        return {}
    hidden = np.concatenate([example.hidden for example in found])
    shares = np.concatenate([_rival_shares(example) for example in found])
    keys = _commonest(found, hidden + shares)
    table = np.vstack([example.features.table(keys) for example in found])
    # Scaled by the values that are there, or a rare feature would be blown up into noise.
    scale = np.sqrt((table**2).sum(axis=0) / (table != 0).sum(axis=0).clip(1)).clip(1e-9) / 2
    scale = scale.astype(np.float32)
    ours, theirs = (weight.astype(np.float32) @ table / scale for weight in (hidden, shares))
    centre = table.mean(axis=0)
    table = (table - centre) / scale
    stated = _STATED * np.log(np.concatenate([example.grounds for example in found]))
    contests, offsets = _contests(found)
    weights = ranker.train(table, contests, (offsets + stated[contests]).astype(np.float32), seed)
    return {
        "keys": keys,
        "centre": centre,
        "scale": scale,
        "lift": (ours + 2 * _RAREST) / (theirs + 2 * _RAREST),
        "weights": weights,
        "typical": np.median(ranker.score(weights, table[hidden]) + stated[hidden], keepdims=True),
        "pairs": np.array([len(contests)]),
    }


def _rival_shares(example: Example) -> Array:
    """Weights by which an example's rivals together count as much as its hidden answers."""
    counts = example.stands_for * ~example.hidden
    return np.asarray(counts * example.hidden.sum() / max(counts.sum(), 1))


def _commonest(found: Sequence[Example], weights: Array) -> Array:
    firsts = np.cumsum([0, *(example.features.size for example in found)])
    rows = [first + one.features.row for first, one in zip(firsts, found, strict=False)]
    keys, key = np.unique(np.concatenate([one.features.key for one in found]), return_inverse=True)
    totals = np.bincount(key, weights[np.concatenate(rows)])
    kept = best(totals, _FEATURES)
    return np.sort(keys[kept[totals[kept] >= _RAREST]])


def _contests(found: Sequence[Example]) -> tuple[Array, Array]:
    """For each hidden answer, its row and its rivals', and the log of how many each stands for."""
    contests, offsets, first = [], [], 0
    for example in found:
        rivals = np.flatnonzero(~example.hidden)
        padding = (1, RIVALS - len(rivals))
        offset = np.pad(np.log(example.stands_for[rivals]), padding, constant_values=(0, -np.inf))
        for answer in np.flatnonzero(example.hidden).tolist():
            contests.append(first + np.pad(rivals, padding, constant_values=answer))
            offsets.append(offset)
        first += len(example.hidden)
    return np.array(contests), np.array(offsets)
