import pytest


@pytest.mark.parametrize("method", ["default", "paper"])
@pytest.mark.parametrize("pair", [("Isoniazid", "Tuberculosis"), ("Tuberculosis", "Isoniazid")])
def test_the_strongest_relation_has_its_type_and_direction_either_way_round(clinic, pair, method):
    reply = clinic.ask("how is {} related to {}".format(*pair), method=method)
    ((step,),) = reply.answers[0].paths
    claim = (step.subject.name, step.predicate, step.object.name)
    assert claim == ("Isoniazid", "TREATS", "Tuberculosis")
    assert " ".join(claim) in reply.explanation[0] and reply.answers[0].vector_score > 0.3


def test_opposite_effects_show_as_one_conflict_with_both_passages(clinic):
    reply = clinic.ask("how is Caffeine related to Kinase")
    assert "conflicts" in reply.summary
    assert [(a.evidence[0].passage, a.cautions) for a in reply.answers] == [
        ("Caffeine stimulates Kinase.", ("disputed",)),
        ("Caffeine inhibits Kinase.", ("disputed",)),
    ]


def test_treating_and_preventing_are_no_conflict(clinic):
    reply = clinic.ask("how is Isoniazid related to Tuberculosis")
    assert [(a.predicate, a.cautions) for a in reply.answers] == [("TREATS", ()), ("PREVENTS", ())]


def test_a_symmetric_relation_is_listed_once(clinic):
    assert len(clinic.ask("how is Fluoxetine related to Caffeine").answers) == 1


def test_a_denial_is_no_relation(clinic):
    reply = clinic.ask("how is Placebo related to Depression")
    assert [answer.status for answer in reply.answers] == ["denied"] and "denies" in reply.summary


def test_an_unrelated_pair_gets_no_fact_and_an_offer_to_look_for_bridges(clinic):
    question = "how is Malaria related to Kinase"
    reply = clinic.ask(question)
    assert not reply.answers and clinic.read(reply.suggestions[0]).kind == "connect"
    assert [a.status for a in clinic.ask(question, method="paper").answers] == ["hypothesis"]


def test_a_subtypes_claim_counts_and_the_hierarchy_is_mentioned(kb):
    via = kb.ask("how is Isoniazid related to Tuberculosis").answers[0].via
    assert [concept.name for concept in via] == ["Pulmonary tuberculosis"]
    reply = kb.ask("how is Pulmonary tuberculosis related to Tuberculosis")
    assert reply.notes == ("The vocabulary files Pulmonary tuberculosis under Tuberculosis.",)
