from psi_qa.records import Document

CASE = Document(
    "A rare adverse reaction to zorvatinib: a case report.",
    "A 54-year-old woman with arthritis was started on zorvatinib. Two weeks later she "
    "developed pancreatitis. The drug was discontinued and the pancreatitis resolved. "
    "Physicians should be aware of this serious side effect.",
)


def harms(extractor, document):
    return [each for each in extractor.analyse(document).predications if each.predicate == "CAUSES"]


def test_a_harm_in_another_sentence_is_hedged_and_its_passage_holds_both_ends(extractor):
    (harm,) = harms(extractor, CASE)
    assert (harm.subject.concept.name, harm.object.concept.name) == ("zorvatinib", "pancreatitis")
    assert harm.stance == "hedges"
    passage = CASE.text[harm.start : harm.end]
    assert passage.startswith("A 54-year-old") and passage.endswith("developed pancreatitis.")


def test_a_harm_that_did_not_occur_is_no_claim(extractor):
    abstract = (
        "A 54-year-old woman was started on zorvatinib. She did not develop pancreatitis. "
        "No pancreatitis was seen later. Physicians should be aware of this serious side effect."
    )
    assert harms(extractor, Document(CASE.title, abstract)) == []


def test_the_disease_that_a_drug_is_tried_for_is_not_its_harm(extractor):
    trial = Document(
        "Zorvatinib for arthritis: a randomized trial.",
        "We assigned 200 patients with arthritis to zorvatinib or placebo. Scores improved in the "
        "zorvatinib group. Larger trials in arthritis are warranted.",
    )
    assert harms(extractor, trial) == []
