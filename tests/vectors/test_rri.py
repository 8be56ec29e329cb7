import numpy as np
import pytest

from psi_qa.vectors.elemental import SIGNS, elemental_positions
from psi_qa.vectors.rri import DIMENSION, Occurrences, RriSpace


def occurrences(frequencies):
    documents, items = np.nonzero(frequencies)
    times = frequencies[documents, items]
    return Occurrences(np.repeat(documents, times), np.repeat(items, times))


def encode(terms, concepts):
    names = [f"t{number}" for number in range(terms.shape[1])]
    found = occurrences(terms), occurrences(concepts)
    return names, RriSpace.encode(names, *found, count=concepts.shape[1], seed=0)


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def test_it_matches_the_papers_recipe_written_out():
    rng = np.random.default_rng(0)
    terms, concepts = rng.poisson(0.6, (40, 30)), rng.poisson(0.4, (40, 8))
    names, space = encode(terms, concepts)
    elemental = np.zeros((len(names), DIMENSION))
    for vector, positions in zip(
        elemental, elemental_positions(names, DIMENSION, 0).T, strict=True
    ):
        vector[positions] = SIGNS
    shares = terms / terms.sum(axis=0)
    weights = 1 + (shares * np.log(np.where(shares, shares, 1))).sum(axis=0) / np.log(40)
    expected = unit(concepts.T @ unit(np.log1p(terms) * weights @ elemental))
    assert space.relatedness(3) == pytest.approx(expected @ expected[3], abs=1e-4)


def test_concepts_that_never_meet_are_related_through_rare_words_and_not_common_ones():
    terms = np.array([[1, 1, 0], [1, 1, 0], [1, 0, 1]])
    related = encode(terms, np.eye(3, dtype=int))[1].relatedness(0)
    assert related[1] > 0.99 and abs(related[2]) < 0.2


def test_a_concept_of_no_document_is_related_to_nothing():
    space = encode(np.array([[1, 2]]), np.array([[1, 0]]))[1]
    assert space.relatedness(1).tolist() == [0, 0]
