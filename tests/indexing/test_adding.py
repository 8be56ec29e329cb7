import gzip
import random
from dataclasses import replace

import pytest

from psi_qa import InputError, KnowledgeBase, LimitError
from psi_qa.extraction.extractor import Extractor

TREATS = "Aspirin is effective in the treatment of gout."


def article(pmid, text=TREATS, extra="", title="A trial"):
    return (
        f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article><ArticleTitle>{title}"
        f"</ArticleTitle><Abstract><AbstractText>{text}</AbstractText></Abstract>{extra}</Article>"
        "</MedlineCitation></PubmedArticle>"
    )


def pubmed(*records):
    return f"<PubmedArticleSet>{''.join(records)}</PubmedArticleSet>"


def gout(kb, suffix=""):
    return {a.concept.name: a.support for a in kb.ask(f"what treats gout{suffix}").answers}


def test_an_add_reports_what_it_read_and_skipped(bare_kb, write):
    table = write(
        "a.csv", "subject,predicate,object\nAspirin,TREATS,Gout\nshort\nZed,CAUSES,Gout\n"
    )
    report = bare_kb.add(table, write("note.txt", TREATS))
    assert (report.documents, report.concepts, report.predications) == (1, 1, 2)
    assert [(skip.file, skip.line) for skip in report.skipped] == [("a.csv", 3)]
    assert [source.name for source in bare_kb.info().sources] == ["terms", "a.csv", "note.txt"]


def test_adding_a_file_twice_changes_nothing(bare_kb, write):
    bare_kb.add(write("a.txt", TREATS))
    before = bare_kb.info()
    assert bare_kb.add(write("copy.txt", TREATS)).unchanged == ("copy.txt",)
    assert bare_kb.info() == before


def test_a_table_saved_again_in_another_form_does_not_count_twice(bare_kb, write, tmp_path):
    table = "subject,predicate,object\nAspirin,TREATS,Gout\n"
    (tmp_path / "a.csv.gz").write_bytes(gzip.compress(table.encode()))
    assert bare_kb.add(write("a.csv", table), tmp_path / "a.csv.gz").unchanged == ("a.csv.gz",)
    assert bare_kb.add(write("a.tsv", table.replace(",", "\t"))).unchanged == ("a.tsv",)
    assert gout(bare_kb)["Aspirin"].for_ == 1


def test_another_file_of_the_same_name_loses_nothing(bare_kb, write):
    bare_kb.add(write("a.txt", TREATS))
    report = bare_kb.add(write("a.txt", "Rifampin is effective in the treatment of gout."))
    assert report.sources[0].name == "a.txt (2)"
    assert set(gout(bare_kb)) == {"Aspirin", "Rifampin"}


def test_one_paper_from_several_files_by_pmid_doi_or_text(bare_kb, write):
    bare_kb.add(
        write("a.csv", f"pmid,doi,title,abstract\n7,10.1000/X,A trial,{TREATS}"),
        write("b.csv", f"doi,title,abstract\n10.1000/x,The same trial,{TREATS}"),
        write("c.csv", f"title,abstract\nA TRIAL.,{TREATS}"),
        write("d.xml", pubmed(article(7))),
    )
    assert bare_kb.info().documents == 1
    (answer,) = bare_kb.ask("what treats gout").answers
    assert (answer.support.for_, answer.evidence[0].source) == (1, "PMID:7")


@pytest.mark.parametrize(("abstract", "papers"), [(TREATS, 1), ("", 2)])
def test_a_doi_and_a_pmid_are_one_paper_if_the_abstract_is_the_same(
    bare_kb, write, abstract, papers
):
    bare_kb.add(
        write("a.csv", f"pmid,title,abstract\n7,Reply,{abstract}"),
        write("b.csv", f"doi,title,abstract\n10.1000/x,Reply,{abstract}"),
    )
    assert bare_kb.info().documents == papers


def test_a_later_version_replaces_a_paper_and_a_deletion_removes_it(bare_kb, write):
    bare_kb.add(write("a.xml", pubmed(article(7))))
    bare_kb.add(write("b.xml", pubmed(article(7, TREATS.replace("Aspirin", "Rifampin")))))
    assert set(gout(bare_kb)) == {"Rifampin"}
    bare_kb.add(write("c.xml", pubmed("<DeleteCitation><PMID>7</PMID></DeleteCitation>")))
    assert (bare_kb.info().documents, bare_kb.info().predications, gout(bare_kb)) == (0, 0, {})
    bare_kb.remove("c.xml")
    assert set(gout(bare_kb)) == {"Rifampin"}


def test_a_retracted_paper_is_out_of_counts_and_shown_on_request(bare_kb, write):
    retracted = (
        "<PublicationTypeList><PublicationType>Retracted Publication</PublicationType>"
        "</PublicationTypeList>"
    )
    row = write("a.csv", "subject,predicate,object,pmid\nRifampin,TREATS,Gout,7")
    bare_kb.add(write("a.xml", pubmed(article(7, extra=retracted))), row)
    assert (bare_kb.info().predications, gout(bare_kb)) == (0, {})
    shown = bare_kb.ask("what treats gout including retracted").answers
    assert [(a.support.for_, a.support.retracted) for a in shown] == [(0, 1), (0, 1)]
    assert all(answer.evidence[0].retracted for answer in shown)


def test_undated_evidence_stays_out_of_a_time_slice(bare_kb, write):
    bare_kb.add(
        write("a.csv", "subject,predicate,object,year\nAspirin,TREATS,Gout,\nZed,TREATS,Gout,1990")
    )
    assert set(gout(bare_kb, " before 2000")) == {"Zed"}


def test_removing_a_source_restores_the_earlier_state(own_kb, write):
    before = own_kb.info()
    own_kb.add(write("a.csv", "subject,predicate,object\nZed,PALLIATES,Gout"))
    own_kb.remove("a.csv")
    assert own_kb.info() == before
    with pytest.raises(InputError, match=r"claims\.tsv"):
        own_kb.remove("a.csv")


@pytest.mark.parametrize("name", ["in", "in/", None])
def test_a_folder_is_removed_by_its_name_or_path(own_kb, write, name):
    before = own_kb.info()
    folder = write("in/a.txt", TREATS).parent
    write("in/deeper/b.txt", "Other words.")
    own_kb.add(folder)
    assert own_kb.remove(name or str(folder)).documents == 2
    assert own_kb.info() == before


def test_a_path_removes_the_source_that_came_from_it(bare_kb, write):
    bare_kb.add(write("old/a.txt", TREATS), newer := write("new/a.txt", "Other words."))
    assert bare_kb.remove(str(newer)).name == "a.txt (2)"


def test_a_bad_file_fails_the_add_when_named_and_is_skipped_in_a_folder(bare_kb, write):
    good, bad = write("in/a.txt", TREATS), write("in/b.xml", pubmed(article(7))[:-30])
    with pytest.raises(InputError, match=r"b\.xml"):
        bare_kb.add(good, bad)
    assert bare_kb.info().documents == 0
    report = bare_kb.add(good.parent)
    assert (report.documents, [skip.file for skip in report.skipped]) == (1, ["in/b.xml"])


def test_the_same_rows_in_any_order_give_the_same_replies(tmp_path, write):
    chance = random.Random(1)
    rows = [
        f"c{chance.randrange(30)},{chance.choice(['TREATS', 'NEG_TREATS', 'OWN'])},"
        f"d{chance.randrange(5)},{chance.randrange(1, 40)}"
        for _ in range(400)
    ]
    replies = []
    for name in "ab":
        chance.shuffle(rows)
        kb = KnowledgeBase.create(tmp_path / name, "empty")
        kb.add(write("rows.csv", "\n".join(["subject,predicate,object,pmid", *rows])))
        replies.append([kb.ask(q).to_dict() for q in ("what treats d1", "tell me about c3")])
    assert replies[0] == replies[1]
    papers = {row.split(",")[3] for row in rows if row.startswith("c3,TREATS,d1,")}
    assert kb.evidence("c3", "TREATS", "d1").support.for_ == len(papers)


@pytest.mark.parametrize("order", [1, -1])
def test_with_no_ontology_papers_are_linked_to_the_tables_concepts(tmp_path, write, order):
    kb = KnowledgeBase.create(tmp_path / "index", "empty")
    table = "subject,predicate,object\nZedamine,TREATS,Moon fever\nAbeline,CAUSES,Sun cough"
    for file in [write("a.csv", table), write("a.txt", "Abeline causes moon fever.")][::order]:
        kb.add(file)
    assert kb.info().concepts == 4
    assert kb.ask("what causes moon fever").answers[0].concept.name == "Abeline"


def test_a_tables_own_numbers_do_not_make_two_concepts_one(bare_kb, write):
    header = "subject,predicate,object,subject_id,object_id"
    bare_kb.add(write("a.csv", f"{header}\nZed,TREATS,Ague,1,1\nAbe,TREATS,Ague,2,1"))
    assert {a.concept.name for a in bare_kb.ask("what treats ague").answers} == {"Zed", "Abe"}


def test_any_predicate_name_leaves_the_index_askable(bare_kb, write):
    names = ["->", "+", "1", "a | b", "<x>", "[y]~", "has", "is", "of", "NEG_", "é", "治", "is of"]
    rows = "\n".join(f"Aspirin,{name},Gout" for name in [*names, "TREATS"])
    bare_kb.add(write("a.csv", f"subject,predicate,object\n{rows}"))
    assert set(gout(bare_kb)) == {"Aspirin"}
    assert len(bare_kb.ask("how is aspirin related to gout", top=20).answers) > 10


@pytest.mark.parametrize(("confidence", "expected"), [(0.4, []), (0.6, [True]), (0.9, [False])])
def test_a_hedge_that_may_be_misread_is_flagged_or_left_out(
    bare_kb, write, monkeypatch, confidence, expected
):
    analyse = Extractor.analyse

    def unsure(self, document):
        found = analyse(self, document)
        hedged = (replace(p, stance="hedges", confidence=confidence) for p in found.predications)
        return replace(found, predications=tuple(hedged))

    monkeypatch.setattr(Extractor, "analyse", unsure)
    bare_kb.add(write("a.txt", TREATS))
    answers = bare_kb.ask("what treats gout").answers
    assert ["unverified" in answer.cautions for answer in answers] == expected


def test_too_many_predicates_for_the_dimension_are_refused(tmp_path, write):
    kb = KnowledgeBase.create(tmp_path / "small", "empty", dimension=100)
    rows = "\n".join(f"a,P{number},b" for number in range(30))
    with pytest.raises(LimitError, match="larger dimension"):
        kb.add(write("a.csv", f"subject,predicate,object\n{rows}"))
    assert kb.info().sources == ()


def test_creating_never_overwrites(own_kb):
    with pytest.raises(InputError, match="already exists"):
        KnowledgeBase.create(own_kb.folder, "empty")
