import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from psi_qa.records import Document


@pytest.fixture(scope="module")
def read(extractor):
    def spell(end):
        return f"{end.concept.name}:{end.concept.type}"

    return lambda text: {
        f"{spell(each.subject)} {each.predicate} {spell(each.object)}": each.stance
        for each in extractor.extract(text)
    }


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("We saw patients with QZX.", "QZX:disease PROCESS_OF patients:population"),
        ("We saw volunteers with gout.", "gout:disease PROCESS_OF volunteer:population"),
        ("Flumase was found in the liver.", "liver:anatomy LOCATION_OF flumase:gene"),
        ("Splenic lesions were few.", "splenic:anatomy LOCATION_OF lesion:disease"),
        ("Aspirin inhibits Zq7 expression.", "aspirin:chemical INHIBITS Zq7:gene"),
        (
            "Patients underwent radical flumectomy.",
            "radical flumectomy:procedure ADMINISTERED_TO patients:population",
        ),
    ],
)
def test_a_phrase_is_typed_by_its_head_its_ending_or_its_context(read, text, claim):
    assert read(text) == {claim: "affirms"}


def test_a_guess_has_an_id_made_from_its_name_and_its_place_in_the_text(extractor):
    text = "Aspirin inhibits Zq7."
    (claim,) = extractor.extract(text)
    assert claim.object.concept.id == "NAME:zq7"
    assert text[claim.object.start : claim.object.end] == "Zq7"


def test_a_symbol_keeps_the_type_of_its_definition_or_first_cue(read):
    found = read("Flumitis (QZX) is rare. Aspirin relieved QZX.")
    assert "aspirin:chemical TREATS QZX:disease" in found
    found = read("The risk of QZX is low. Aspirin relieved QZX.")
    assert "aspirin:chemical TREATS QZX:disease" in found


def test_a_symbol_for_something_of_no_type_is_no_argument(read):
    assert read("We used a quick zeal index (QZX). Aspirin reduced QZX.") == {}


def test_an_answer_about_a_guess_is_never_affirmed(read):
    assert read("Flumatinib relieved gout.") == {
        "flumatinib:chemical TREATS gout:disease": "hedges"
    }
    assert read("Aspirin causes lesions.") == {"aspirin:chemical CAUSES lesion:disease": "mentions"}
    assert set(read("Aspirin causes flumitis.").values()) == {"mentions"}


def test_a_concept_before_a_head_is_only_part_of_the_name(read):
    assert read("Aspirin analogues relieve gout.") == {
        "Aspirin analogues:chemical TREATS gout:disease": "hedges"
    }


def test_what_an_index_keeps_has_no_guesses(extractor):
    analysis = extractor.analyse(Document(abstract="Flumatinib and aspirin relieved gout and QZD."))
    assert [each.concept.name for each in analysis.mentions] == ["aspirin", "gout"]
    assert [each.subject.concept.name for each in analysis.predications] == ["aspirin"]


WORDS = "aspirin gout liver patients QZX Zq7 renal cells receptor acute causes in with ( ) , - \n"


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*WORDS.split(" "), "", "(QZX)"]), max_size=20).map(" ".join))
def test_arguments_lie_apart_in_their_passage(extractor, text):
    for each in extractor.extract(text):
        first, second = sorted((each.subject, each.object), key=lambda end: end.start)
        assert each.start <= first.start < first.end <= second.start < second.end <= each.end


@pytest.mark.parametrize(
    "text",
    ["", "QZX\t12\tlesion\tliver\tcells\tpatients\n" * 50, "renal lesions in rats and " * 25_000],
    ids=["empty", "a table", "one endless sentence"],
)
def test_what_is_not_prose_gives_nothing(extractor, text):
    assert extractor.extract(text) == []
