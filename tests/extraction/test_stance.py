import pytest


@pytest.mark.parametrize(
    ("text", "stance"),
    [
        ("Aspirin causes gout.", "affirms"),
        ("We asked what the drug does and found that aspirin causes gout.", "affirms"),
        ("Ibuprofen is not harmful, but aspirin causes gout.", "affirms"),
        ("Does ibuprofen relieve aspirin-induced gout?", "affirms"),
        ("Aspirin does not cause gout.", "denies"),
        ("Aspirin doesn't cause gout.", "denies"),
        ("There is no evidence that aspirin causes gout.", "denies"),
        ("We saw no increased risk of gout associated with aspirin.", "denies"),
        ("Aspirin may cause gout.", "hedges"),
        ("These results suggest that aspirin causes gout.", "hedges"),
        ("Gout developed after aspirin therapy.", "hedges"),
        ("Does aspirin cause gout?", "mentions"),
        ("Many parents believe aspirin causes gout.", "mentions"),
        ("We tested whether aspirin causes gout.", "mentions"),
        ("HYPOTHESIS: Aspirin causes gout.", "mentions"),
        ("HYPOTHESIS: We had none.\nRESULTS: Aspirin causes gout.", "affirms"),
        ("No study has shown that aspirin causes gout.", "denies"),
        ("It is not true that aspirin causes gout.", "denies"),
        ("We found little evidence that aspirin causes gout.", "denies"),
        ("No cases of gout were caused by aspirin.", "denies"),
        ("Aspirin, unlike ibuprofen, does not cause gout.", "denies"),
        ("There is no doubt that aspirin causes gout.", "affirms"),
        ("In patients with no signs of fever, aspirin causes gout.", "affirms"),
        ("Few studies have shown that aspirin causes gout.", "hedges"),
        ("Reports that aspirin causes gout were not confirmed.", "mentions"),
        ("Concerns that aspirin causes gout are unfounded.", "mentions"),
        ("Withdrawal of aspirin causes gout.", "mentions"),
        ("It is a myth that aspirin causes gout.", "mentions"),
        ("More trials are needed to confirm that aspirin causes gout.", "mentions"),
    ],
)
def test_stance_follows_the_wording(claims, text, stance):
    assert claims(text)["aspirin CAUSES gout"] == stance


@pytest.mark.parametrize(
    ("text", "stance"),
    [
        ("In a randomized trial, aspirin relieved gout.", "affirms"),
        ("Aspirin in the treatment of gout.", "affirms"),
        ("METHODS: The study covers adults with gout treated with aspirin.", "affirms"),
        ("Adults with gout were treated with aspirin or placebo.", "mentions"),
        ("Aspirin did not clear gout.", "denies"),
        ("Aspirin failed to improve gout.", "denies"),
        ("Aspirin was no better than placebo for gout.", "denies"),
        ("Aspirin is contraindicated in gout.", "denies"),
        ("Neither aspirin nor ibuprofen relieved gout.", "denies"),
        ("Aspirin in the treatment of gout: a randomized trial.", "mentions"),
        ("OBJECTIVE: Aspirin in the treatment of gout.", "mentions"),
        ("Treatment of gout with aspirin was unsuccessful.", "mentions"),
        ("Treatment of gout with aspirin was disappointing.", "mentions"),
        ("We will use aspirin to treat gout.", "mentions"),
        ("Aspirin relieved gout no more than placebo.", "mentions"),
        ("Aspirin relieved gout to the same extent as placebo.", "mentions"),
        ("Aspirin relieved gout, but the difference was not significant.", "mentions"),
        ("Aspirin is first-line therapy for gout.", "affirms"),
        ("Aspirin, used to treat gout, was withdrawn last year.", "mentions"),
        ("We enrolled those whose gout did not respond to aspirin.", "mentions"),
    ],
)
def test_only_a_treatment_that_stands_is_affirmed(claims, text, stance):
    assert claims(text)["aspirin TREATS gout"] == stance


def test_a_therapy_against_a_substance_is_not_that_substance(claims):
    assert claims("Anti-cyclooxygenase therapy is effective in gout.") == {}


def test_a_failed_trial_does_not_affirm_its_title(claims):
    found = claims(
        "Forty people took part. There was no significant difference between the groups.",
        title="Aspirin in the treatment of gout.",
    )
    assert found == {"aspirin TREATS gout": "mentions"}


@pytest.mark.parametrize(
    ("verdict", "stance"),
    [("Aspirin was safe and effective.", "hedges"), ("Aspirin was not effective.", "denies")],
)
def test_a_closing_verdict_is_about_the_disorder_in_the_title(claims, verdict, stance):
    found = claims(f"Forty people took part. {verdict}", title="Aspirin for gout.")
    assert found == {"aspirin TREATS gout": stance}
