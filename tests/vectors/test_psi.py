import numpy as np
import pytest

from psi_qa.vectors.elemental import SIGNS, elemental_positions
from psi_qa.vectors.psi import PsiSpace
from psi_qa.vectors.scoring import RETRIEVED, best

MEMBERS, DIMENSION = 300, 1000
IDS = [f"C{number}" for number in range(MEMBERS)]
SHIFTS = np.array([[-39, 39], [-5, 5], [6, 6]], np.int16)
RELATIONS = np.array([[-39, 39], [39, -39], [-5, 5], [5, -5], [6, 6]])


@pytest.fixture(scope="module")
def claims():
    """Subjects, objects, rotations and counts. Member 0 is a hub, and the last has no claim."""
    rng = np.random.default_rng(0)
    drawn = rng.integers(0, [MEMBERS - 1, MEMBERS - 1, len(SHIFTS)], (900, 3))
    drawn[:150, 0] = 0
    drawn = np.unique(drawn[drawn[:, 0] < drawn[:, 1]], axis=0)
    counts = rng.zipf(2.5, len(drawn)).astype(np.float32)
    return drawn[:, 0], drawn[:, 1], SHIFTS[drawn[:, 2]], counts


def encode(claims, method="default", ids=IDS, seed=0):
    return PsiSpace.encode(ids, *claims, dimension=DIMENSION, seed=seed, method=method)


def written_out(ids=IDS, dimension=DIMENSION, seed=0):
    vectors = np.zeros((len(ids), dimension))
    for vector, positions in zip(vectors, elemental_positions(ids, dimension, seed).T, strict=True):
        vector[positions] = SIGNS
    return vectors


def as_published(claims):
    elemental, semantic = written_out(), np.zeros((MEMBERS, DIMENSION))
    for subject, target, (left, right), count in zip(*claims, strict=True):
        semantic[subject] += count * np.roll(elemental[target], left)
        semantic[target] += count * np.roll(elemental[subject], right)
    lengths = np.linalg.norm(semantic, axis=1, keepdims=True)
    return elemental / 20**0.5, semantic / np.maximum(lengths, 1)


def claims_of(cue, claims):
    subjects, objects, rotations, _ = (column.tolist() for column in claims)
    rows = list(zip(subjects, objects, rotations, strict=True))
    return {(o, *r) for s, o, r in rows if s == cue} | {
        (s, *r[::-1]) for s, o, r in rows if o == cue
    }


@pytest.mark.parametrize("dimension", [80, 507, 1500])
def test_an_elemental_vector_has_ten_ones_and_ten_minus_ones(dimension):
    vectors = written_out(dimension=dimension)
    assert set((vectors == 1).sum(axis=1)) == set((vectors == -1).sum(axis=1)) == {10}


def test_an_elemental_vector_follows_from_its_id_and_the_seed_alone():
    assert np.array_equal(written_out(["C7"])[0], written_out()[7])
    assert not np.array_equal(written_out(["C7"], seed=1)[0], written_out()[7])


@pytest.mark.parametrize("cue", [0, 17, 200])
def test_the_papers_cosines_match_a_plain_implementation(claims, cue):
    elemental, semantic = as_published(claims)
    space = encode(claims, "paper")
    expected = np.maximum(
        np.roll(elemental, -39, axis=1) @ semantic[cue], semantic @ np.roll(elemental[cue], 39)
    )
    found = space.search(np.array([cue]), (-39, 39), method="paper")
    assert found.strength == pytest.approx(expected, abs=0.01)
    assert space.similarity(cue) == pytest.approx(semantic @ semantic[cue], abs=0.01)
    assert space.similarity(cue, np.array([9, 3])) == pytest.approx(space.similarity(cue)[[9, 3]])


@pytest.mark.parametrize("method", ["default", "paper"])
def test_scoring_chosen_claims_agrees_with_a_search(claims, method):
    space = encode(claims, method)
    chosen = space.relate(17, np.arange(MEMBERS), RELATIONS[:, None], method=method)
    for row, relation in enumerate(RELATIONS.tolist()):
        searched = space.search(np.array([17]), tuple(relation), method=method)
        assert chosen.cosine[row] == pytest.approx(searched.cosine, abs=1e-5)
        assert chosen.strength[row] == pytest.approx(searched.strength, rel=1e-3, abs=1e-2)


@pytest.mark.parametrize("cue", [0, 1, 17, 200])
def test_the_vectors_alone_give_back_each_claim_with_its_type_and_direction(claims, cue):
    found = encode(claims).neighbours(cue, RELATIONS, 200)
    read = {(n.member, *RELATIONS[n.relation].tolist()) for n in found if n.strength > RETRIEVED}
    assert read == claims_of(cue, claims)


def test_neighbours_can_be_narrowed_to_candidates(claims):
    member = min(claims_of(17, claims))[0]
    among = np.array([MEMBERS - 1, member])
    assert encode(claims).neighbours(17, RELATIONS, 1, among=among)[0].member == member


def test_superposed_cues_find_the_answers_of_each(claims):
    cues = [20, 21, 22]
    wanted = {m for cue in cues for m, *relation in claims_of(cue, claims) if relation == [-5, 5]}
    strength = encode(claims).search(np.array(cues), (-5, 5)).strength
    assert wanted and set(best(strength, len(wanted)).tolist()) == wanted


def test_a_famous_claim_drowns_the_rest_only_in_the_papers_space():
    claims = np.array([0, 0, 3]), np.array([1, 2, 2]), SHIFTS[[0, 0, 0]], np.array([9e3, 1, 9e3])
    assert encode(claims).relate(0, 2, SHIFTS[0]).strength > RETRIEVED
    assert encode(claims, "paper").relate(0, 2, SHIFTS[0], method="paper").cosine < 0.1
    assert encode(claims, "paper").relate(0, 1, SHIFTS[0], method="paper").cosine > 0.99


@pytest.mark.parametrize("method", ["default", "paper"])
def test_the_order_of_claims_changes_no_bit(claims, method):
    order = np.random.default_rng(1).permutation(len(claims[0]))
    one, other = encode(claims, method), encode([column[order] for column in claims], method)
    assert all(np.array_equal(one.arrays()[name], a) for name, a in other.arrays().items())


def test_a_saved_space_answers_from_memory_maps(claims, tmp_path):
    space = encode(claims)
    for name, array in space.arrays().items():
        np.save(tmp_path / name, array)
    opened = PsiSpace(**{path.stem: np.load(path, mmap_mode="r") for path in tmp_path.iterdir()})
    assert opened.neighbours(17, RELATIONS, 5) == space.neighbours(17, RELATIONS, 5)


@pytest.mark.parametrize("cues", [[MEMBERS - 1], []])
def test_a_zero_vector_gives_no_nan_and_no_claim(claims, cues):
    space = encode(claims)
    scores = space.search(np.array(cues), (-39, 39))
    assert np.isfinite(scores.cosine).all() and (scores.strength < RETRIEVED).all()
    assert not space.similarity(MEMBERS - 1).any()


def test_a_space_may_be_empty(claims):
    space = encode([column[:0] for column in claims], ids=[])
    assert len(best(space.search(np.array([]), (-39, 39)).strength, 5)) == 0
