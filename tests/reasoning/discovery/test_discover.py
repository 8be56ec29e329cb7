from urllib.parse import parse_qs, urlparse

import pytest

from psi_qa.records import Term

CHAIN = ("drug_a INHIBITS gene_b 1 1980", "gene_b CAUSES ill_c 2 1982")
QUESTION = "what might treat ill_c"


def terms(*specs):
    """Terms from "name type [parent]"."""
    words = [spec.split() for spec in specs]
    return [Term(f"T:{w[0]}", w[0], w[1], parents=tuple(f"T:{p}" for p in w[2:])) for w in words]


@pytest.mark.parametrize(
    ("question", "found"),
    [
        (QUESTION, "drug_a"),
        ("what else might drug_a treat", "ill_c"),
        ("hidden connections of ill_c", "drug_a"),
        ("most promising pairs", "drug_a"),
    ],
)
def test_a_chain_of_two_rows_gives_its_discovery(index_of, question, found):
    (answer,) = index_of(*CHAIN).ask(question).answers
    assert (answer.concept.name, answer.status, answer.cautions) == (found, "hypothesis", ())
    assert {answer.concept.name, answer.cue.name} == {"drug_a", "ill_c"}
    assert {step.evidence[0].source for step in answer.paths[0]} == {"PMID:1", "PMID:2"}
    assert "new only to this index" in answer.note.lower()
    (term,) = parse_qs(urlparse(answer.check_url).query)["term"]
    assert "drug_a" in term and "ill_c" in term


@pytest.mark.parametrize("question", [QUESTION, "what else might drug_a treat"])
def test_a_path_reads_from_the_drug_to_the_disease(index_of, question):
    (path,) = index_of(*CHAIN).ask(question).answers[0].paths
    assert [step.predicate for step in path] == ["INHIBITS", "CAUSES"]


def test_untyped_rows_with_no_paper_and_predicates_of_their_own(index_of, names):
    kb = index_of("alpha FEEDS beta", "beta GUARDS gamma")
    assert names(kb.ask("hidden connections of alpha")) == ["gamma"]
    assert len(kb.ask("most promising pairs").answers) == 1


@pytest.mark.parametrize(
    "rows",
    [
        (*CHAIN, "drug_a TREATS ill_c 3"),
        (*CHAIN, "drug_a NEG_TREATS ill_c 3"),
        (*CHAIN, "drug_a AFFECTS ill_c"),
        (*CHAIN, "drug_a AFFECTS sign_x 3", "ill_c CAUSES sign_y 3"),
        ("drug_a INHIBITS gene_b 1", "gene_b CAUSES ill_c 1"),
        ("drug_a NEG_INHIBITS gene_b 1", CHAIN[1]),
        (*CHAIN, "drug_a NEG_INHIBITS gene_b 3", "drug_a NEG_INHIBITS gene_b 4"),
        ("drug_a TREATS Patients 1", "ill_c PROCESS_OF Patients 2"),
        ("drug_a CAUSES sign_b 1", "sign_b MANIFESTATION_OF ill_c 2"),
        (*CHAIN, "drug_a ISA drug_class 3", "drug_class TREATS ill_c 4"),
        (*CHAIN, "drug_kind ISA drug_a 3", "drug_kind TREATS ill_c 4"),
    ],
    ids=[
        "stated", "denied", "another claim", "one paper's rows", "one paper's chain",
        "denied step", "outvoted step", "generic bridge", "raises a sign", "member of an answer",
        "class of an answer",
    ],
)  # fmt: skip
def test_what_is_no_discovery(index_of, rows):
    reply = index_of(*rows).ask(QUESTION)
    assert (reply.kind, reply.answers) == ("discover", ())


def test_a_paper_that_names_both_makes_the_pair_known(index_of):
    paper = {"pmid": 9, "title": "Notes on Zorbanol", "abstract": "Two had Quillosis."}
    rows = ("Zorbanol INHIBITS gene_b 1", "gene_b CAUSES Quillosis 2")
    vocabulary = terms("Zorbanol chemical", "Quillosis disease")
    assert index_of(*rows, terms=vocabulary).ask("what might treat Quillosis").answers
    kb = index_of(*rows, terms=vocabulary, papers=[paper])
    assert not kb.ask("what might treat Quillosis").answers


def test_no_path_goes_through_a_retracted_paper(index_of):
    paper = {"pmid": 1, "title": "A study", "publication_types": ["Retracted Publication"]}
    assert not index_of(*CHAIN, papers=[paper]).ask(QUESTION).answers


def test_parents_children_and_salts_of_a_known_answer_are_left_out(index_of, names):
    vocabulary = terms(
        "Zorbines chemical", "Zorbanol chemical Zorbines", "Zorbanolate chemical Zorbanol"
    )
    vocabulary.append(Term("T:salt", "Zorbanol hydrochloride", "chemical"))
    rows = [f"{name} INHIBITS gene_b" for name in ("Zorbines", "Zorbanolate", "T:salt")]
    kb = index_of(*CHAIN, *rows, "Zorbanol TREATS ill_c", terms=vocabulary)
    assert names(kb.ask(QUESTION)) == ["drug_a"]


def test_a_claim_about_a_subtype_makes_the_pair_known_from_either_side(index_of, names):
    subtype = Term("T:acute", "Acute quillosis", "disease", parents=("T:Quillosis",))
    vocabulary = [*terms("Quillosis disease"), subtype]
    rows = (CHAIN[0], "gene_b CAUSES Quillosis 2", "drug_a AFFECTS T:acute 3")
    kb = index_of(*rows, terms=vocabulary)
    assert not kb.ask("what might treat Quillosis").answers
    assert not kb.ask("what else might drug_a treat").answers


def test_what_a_drugs_class_treats_is_no_discovery(index_of):
    kb = index_of(*CHAIN, "drug_a ISA drug_class 3", "drug_class TREATS ill_c 4")
    assert not kb.ask("what else might drug_a treat").answers


def test_being_alike_is_no_reason_to_expect_an_effect(index_of, names):
    kb = index_of("gene_t DIAGNOSES ill_a 1", "gene_t DIAGNOSES ill_c 2")
    assert names(kb.ask("what might cause ill_c")) == []
    assert names(kb.ask("hidden connections of ill_c")) == ["ill_a"]


def test_a_pair_marked_wrong_does_not_come_back_as_a_hypothesis(index_of):
    kb = index_of(*CHAIN, "drug_a TREATS ill_c")
    kb.mark("drug_a", "TREATS", "ill_c")
    assert not kb.ask(QUESTION).answers


def test_direction_of_effect_sets_harms_apart(index_of):
    kb = index_of(
        *CHAIN,
        "drug_raises STIMULATES gene_b 3",
        "gene_p PREVENTS ill_c 4",
        "drug_helps STIMULATES gene_p 5",
        "drug_blocks INHIBITS gene_p 6",
    )
    reply = kb.ask("what drugs might treat ill_c")
    cautions = {answer.concept.name: answer.cautions for answer in reply.answers}
    assert cautions == {
        "drug_a": (),
        "drug_helps": (),
        "drug_raises": ("possible harm",),
        "drug_blocks": ("possible harm",),
    }
    assert [bool(answer.cautions) for answer in reply.answers] == [False, False, True, True]
    assert "drug_raises" not in reply.summary
    causes = {answer.concept.name for answer in kb.ask("what might cause ill_c").answers}
    assert causes == {"drug_raises", "drug_blocks"}


def test_harms_keep_a_place_among_many_candidates(index_of):
    many = [f"drug_{n} INHIBITS gene_b" for n in range(15)]
    reply = index_of(*many, CHAIN[1], "drug_bad STIMULATES gene_b").ask(QUESTION)
    assert [answer.cautions for answer in reply.answers] == [()] * 9 + [("possible harm",)]
    assert reply.more == 6


def test_a_withdrawn_drug_keeps_its_caution_and_passage(index_of):
    paper = {"pmid": 9, "title": "Zorbanol was withdrawn from the market in 2004."}
    rows = (*CHAIN, "Zorbanol INHIBITS gene_b 3", "Zorbanol INHIBITS gene_b 4")
    kb = index_of(*rows, papers=[paper], terms=terms("Zorbanol chemical"))
    clear, withdrawn = kb.ask(QUESTION).answers
    assert (clear.cautions, withdrawn.cautions) == ((), ("withdrawn",))
    assert "withdrawn" in withdrawn.evidence[-1].passage


def test_a_narrow_bridge_counts_for_more_than_a_hub(index_of, names):
    crowd = [f"drug_{n} INHIBITS gene_hub" for n in range(8)]
    kb = index_of(*crowd, "gene_hub CAUSES ill_c", "drug_z INHIBITS gene_b", CHAIN[1])
    assert names(kb.ask(QUESTION))[0] == "drug_z"


def test_a_wide_category_of_disease_is_a_poor_bridge(index_of):
    kinds = (f"Type{n}_quillosis disease Quillosis" for n in range(30))
    vocabulary = terms("Quillosis disease", *kinds)
    rows = ("drug_a TREATS Quillosis", "Quillosis CAUSES ill_c")
    kb = index_of(*rows, "drug_z TREATS ill_b", "ill_b CAUSES ill_c", terms=vocabulary)
    first, second = kb.ask(QUESTION).answers
    assert (first.concept.name, second.concept.name) == ("drug_z", "drug_a")
    assert first.score > second.score


def test_a_mechanism_ranks_above_treating_a_cause_and_that_above_a_comorbidity(index_of, names):
    rows = ("drug_b TREATS ill_b", "ill_b CAUSES ill_c", "drug_0 TREATS ill_d")
    kb = index_of(*CHAIN, *rows, "ill_d COEXISTS_WITH ill_c")
    assert names(kb.ask(QUESTION)) == ["drug_a", "drug_b", "drug_0"]


def test_own_candidates_limit_the_answers_and_known_ones_are_named(index_of, names):
    kb = index_of(*CHAIN, "drug_b INHIBITS gene_b 3", "drug_old TREATS ill_c 4")
    reply = kb.ask(f"{QUESTION} among drug_b, drug_old")
    assert names(reply) == ["drug_b"]
    assert any("drug_old" in note for note in reply.notes)


def test_a_time_slice_sees_nothing_later_and_nothing_undated(index_of, names):
    kb = index_of(*CHAIN, "drug_a TREATS ill_c 3 1986", "drug_undated INHIBITS gene_b 4")
    assert names(kb.ask(QUESTION)) == ["drug_undated"]
    assert names(kb.ask(f"{QUESTION} before 1986")) == ["drug_a"]
    assert names(kb.ask(QUESTION, before=1982)) == []


def test_filters_limit_the_paths(index_of, names):
    kb = index_of(*CHAIN, "drug_new INHIBITS gene_b 3 1990")
    assert names(kb.ask(f"{QUESTION} since 1981")) == ["drug_new"]


def test_the_papers_method_keeps_unmet_neighbours_that_have_the_role(index_of, names):
    kb = index_of(
        "drug_a INHIBITS gene_b 1",
        "drug_a TREATS ill_near 1",
        "drug_idle INHIBITS gene_b 2",
        "gene_b CAUSES ill_c 3",
        "ill_near COEXISTS_WITH ill_c 3",
        "drug_known TREATS ill_c 4",
    )
    reply = kb.ask(QUESTION, method="paper")
    assert names(reply) == ["drug_a"]
    assert reply.answers[0].vector_score > 0 and reply.answers[0].paths


@pytest.mark.parametrize("method", ["default", "paper"])
def test_nothing_to_go_on_is_a_reply(index_of, bare_kb, method):
    for kb in index_of(), bare_kb:
        assert kb.ask("most promising pairs", method=method).answers == ()
    assert bare_kb.ask("what might treat gout", method=method).answers == ()
    assert bare_kb.ask("how might aspirin be connected to gout", method=method).answers == ()
