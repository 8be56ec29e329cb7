import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from psi_qa.records import Concept, Document, Mention

WORDS = (
    "aspirin isoniazid gout fever liver patients flimwort causes treats is not in of with and "
    "induced effective risk RESULTS: , . ? ( ) - \n \t İ 10⁵"
).split(" ")


@settings(max_examples=200)
@given(st.lists(st.sampled_from(WORDS), max_size=40).map(" ".join))
def test_every_claim_lies_in_its_passage(extractor, text):
    document = Document("Aspirin and gout", text)
    for each in extractor.analyse(document).predications:
        assert 0 < each.confidence <= 1
        for end in (each.subject, each.object):
            assert each.start <= end.start < end.end <= each.end
            assert document.text[end.start : end.end].lower() == end.concept.name


@pytest.mark.parametrize(
    "text",
    [
        "",
        "La aspirin se usa contra la gout y a veces causa fever.",
        "aspirin\t12\theadache\tliver\tgout\tpatients\n" * 50,
        "aspirin treats headache and " * 25_000,
    ],
    ids=["empty", "another language", "a table", "one endless sentence"],
)
def test_what_is_not_english_prose_gives_nothing(extractor, text):
    assert extractor.analyse(Document(abstract=text)).predications == ()


def test_a_file_s_annotations_win_over_the_linker(extractor):
    theirs = Mention(Concept("X:1", "aspirin lysinate", "chemical"), 0, 16)
    document = Document("Aspirin lysinate treats headache.", annotations=(theirs,))
    analysis = extractor.analyse(document)
    assert [each.concept.id for each in analysis.mentions] == ["X:1", "T:headache"]
    assert [each.subject for each in analysis.predications] == [theirs]


def test_a_benefit_has_more_confidence_than_mere_use(extractor):
    text = "Aspirin relieved gout. Fever was treated with aspirin."
    benefit, use = extractor.analyse(Document(abstract=text)).predications
    assert benefit.confidence > use.confidence + 0.1


def test_a_body_is_read_with_offsets_in_the_whole_text(extractor):
    document = Document("A title", "An abstract.", "Results\nAspirin relieved headache.")
    (claim,) = extractor.analyse(document).predications
    assert document.text[claim.start : claim.end] == "Aspirin relieved headache."
