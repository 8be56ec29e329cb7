import json
import subprocess
import sys

import pytest

from psi_qa.errors import InputError
from psi_qa.readers.formats import find_sources
from psi_qa.records import Skipped, Term

OBO = r"""format-version: 1.2
import: http://example.org/other.obo

[Term]
id: EX:1
name: hay fever ! a remark
def: "Sneezing \"fits\" ! in spring." [EX:author]
synonym: "pollinosis" EXACT []
synonym: "allergy" BROAD []
xref: MESH:D2
xref: MSH:D1 {source="MONDO:equivalentTo"}
intersection_of: EX:2 ! allergy
intersection_of: EX:9 EX:3 {note="x"} ! caused by pollen
[Term]
id: EX:4
name: rose cold
is_obsolete: true

[Term]
name: nameless

[Typedef]
id: EX:9
name: caused by
"""
HAY_FEVER = Term(
    "EX:1", "hay fever", "", ("pollinosis",), ("MESH:D1",), ("EX:2",),
    'Sneezing "fits" ! in spring.', ("EX:2", "EX:3", "EX:9"),
)  # fmt: skip


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_obo(read, line_end):
    imported, term, nameless, relation = read(OBO.replace("\n", line_end))
    assert "http://example.org/other.obo" in imported.reason
    assert term == HAY_FEVER
    assert (type(nameless), nameless.line) == (Skipped, 19)
    assert relation == Term("EX:9", "caused by", is_property=True)


def test_obo_graphs_give_what_obo_does(read):
    ex = "http://purl.obolibrary.org/obo/EX_"
    meta = {
        "definition": {"val": HAY_FEVER.definition},
        "synonyms": [
            {"pred": "hasExactSynonym", "val": "pollinosis"},
            {"pred": "hasBroadSynonym", "val": "allergy"},
        ],
    }
    graph = {
        "nodes": [
            {"id": ex + "1", "lbl": "hay fever", "type": "CLASS", "meta": meta},
            {"id": ex + "4", "lbl": "rose cold", "type": "CLASS", "meta": {"deprecated": True}},
        ],
        "equivalentNodesSets": [{"nodeIds": ["http://identifiers.org/mesh/D1", ex + "1"]}],
        "logicalDefinitionAxioms": [
            {
                "definedClassId": ex + "1",
                "genusIds": [ex + "2"],
                "restrictions": [{"propertyId": ex + "9", "fillerId": ex + "3"}],
            }
        ],
    }
    assert read(json.dumps({"graphs": [graph]})) == [HAY_FEVER]


@pytest.mark.parametrize("text", ['{"graphs": [{"nodes": [', '{"graphs": [{"nodes": [7]}]}'])
def test_damaged_obo_graphs_are_refused(read, text):
    with pytest.raises(InputError, match="not OBO Graphs"):
        read(text)


def descriptor(code, name, tree):
    return f"""<DescriptorRecord><DescriptorUI>{code}</DescriptorUI>
    <DescriptorName><String>{name}</String></DescriptorName>
    <TreeNumberList><TreeNumber>{tree}</TreeNumber></TreeNumberList><ConceptList>
    <Concept PreferredConceptYN="Y"><ScopeNote>Of {name}.
    </ScopeNote><TermList><Term><String>{name}s</String></Term></TermList></Concept>
    <Concept PreferredConceptYN="N"><TermList><Term><String>Narrow</String></Term></TermList>
    </Concept></ConceptList></DescriptorRecord>"""


def test_mesh(read):
    rows = [("D2", "Wart", "C01.5"), ("D1", "Spot", "C01"), ("D3", "Salve", "D02")]
    body = "".join(descriptor(*row) for row in rows)
    wart, _, salve = read(f"<DescriptorRecordSet>{body}</DescriptorRecordSet>")
    assert wart == Term(
        "MESH:D2", "Wart", "", ("Warts",), (), ("MESH:D1",), "Of Wart.", (), ("C01.5",)
    )
    assert salve.synonyms == ("Narrow", "Salves")


NAMES = """C01|FRE|P|L|PF|S|Y|A0||||MSHFRE|MH|D1|Verrue|0|N||
C01|ENG|S|L|PF|S|Y|A1||||MSH|PEP|D9|Verruca|0|N||
C01|ENG|P|L|PF|S|Y|A2||||MSH|MH|D1|Wart|0|N||
C01|ENG|S|L|PF|S|Y|A3||||MSH|ET|D1|Wort|0|O||
C02|ENG|P|short
"""
TYPES = "C01|T047|B2|Disease or Syndrome|AT1||\n"
DEFINITIONS = "C01|A0|AT2||MSHFRE|Une bosse.|N||\nC01|A2|AT3||MSH|A lump.|N||\n"
RELATIONS = (
    "C01|A2|AUI|PAR|C07|A7|AUI||R1||MSH|MSH|||N||\nC01|A2|AUI|CHD|C08|A8|AUI||R2||MSH|MSH|||N||"
)


def test_umls_tables_are_read_together_in_any_order(read):
    term, short = read(TYPES, NAMES, RELATIONS, DEFINITIONS)
    assert term == Term(
        "UMLS:C01",
        "Wart",
        "Disease or Syndrome",
        ("Verruca",),
        ("MESH:D1",),
        ("UMLS:C07",),
        "A lump.",
    )
    assert (short.file, short.line) == ("file1", 5)


def test_umls_without_names_says_what_is_missing(read):
    with pytest.raises(InputError, match="MRCONSO"):
        read(TYPES)


@pytest.mark.parametrize(
    "head",
    [
        "", "Ontology: a review of the field", "Base rates of gout", '{"title": "graphs"}',
        "<PubmedArticleSet>", "<html><body>[Term]", "subject,predicate,object",
        "<!-- " * 10_000, " " * 60_000, "<?" * 30_000,
    ],
    ids=lambda head: head[:12],
)  # fmt: skip
def test_other_files_are_not_ontologies(head, write):
    formats = {source.format for source in find_sources([write("file.owl", head)])[0]}
    assert formats <= {"PubMed XML", "document table", "predication table"}


def test_sniffing_imports_no_parser():
    code = "import sys, psi_qa.readers.formats; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not {"lxml", "pyoxigraph", "pyhornedowl", "pandas"} & set(loaded.stdout.split())


def test_a_real_ontology_is_the_same_in_three_formats(read_path, shared_data):
    base = shared_data / "ontologies/obo/DO_infectious_disease_slim"
    obo, owl, graphs = (set(read_path(base.with_suffix(s))) for s in (".obo", ".owl", ".json"))
    assert len(obo) == 536
    assert obo == owl == graphs
