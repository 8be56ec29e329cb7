import pytest

from psi_qa.errors import InputError, LimitError
from psi_qa.records import Rule, Skipped, Term

O = "http://example.org/o#"  # noqa: E741
SWRLB = "http://www.w3.org/2003/11/swrlb#"
XSD = "http://www.w3.org/2001/XMLSchema#"
PREFIXES = f"""@prefix : <{O}> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix obo: <http://purl.obolibrary.org/obo/> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix swrl: <http://www.w3.org/2003/11/swrl#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix oio: <http://www.geneontology.org/formats/oboInOwl#> .
"""
RDF = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
 xmlns:owl="http://www.w3.org/2002/07/owl#" xmlns:swrl="http://www.w3.org/2003/11/swrl#"
 xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#">{}</rdf:RDF>"""

TURTLE = f"""{PREFIXES}
:Feverish a owl:Class . :body_heat a owl:DatatypeProperty .
:p a swrl:Variable . :t a swrl:Variable .
:rule a swrl:Imp ;
  swrl:body ([a swrl:DatavaluedPropertyAtom; swrl:propertyPredicate :body_heat;
              swrl:argument1 :p; swrl:argument2 :t]
             [a swrl:BuiltinAtom; swrl:builtin <{SWRLB}greaterThan>; swrl:arguments (:t 38)]) ;
  swrl:head ([a swrl:ClassAtom; swrl:classPredicate :Feverish; swrl:argument1 :p]) .
"""
RDF_XML = f'<!DOCTYPE rdf:RDF [<!ENTITY o "{O}">]>' + RDF.format(f"""
<owl:Class rdf:about="&o;Feverish"/><owl:DatatypeProperty rdf:about="&o;body_heat"/>
<swrl:Variable rdf:about="&o;p"/><swrl:Variable rdf:about="&o;t"/>
<swrl:Imp><swrl:body rdf:parseType="Collection">
 <swrl:DatavaluedPropertyAtom><swrl:propertyPredicate rdf:resource="&o;body_heat"/>
  <swrl:argument1 rdf:resource="&o;p"/><swrl:argument2 rdf:resource="&o;t"/>
 </swrl:DatavaluedPropertyAtom>
 <swrl:BuiltinAtom><swrl:builtin rdf:resource="{SWRLB}greaterThan"/><swrl:arguments>
  <rdf:List><rdf:first rdf:resource="&o;t"/><rdf:rest><rdf:List>
   <rdf:first rdf:datatype="{XSD}integer">38</rdf:first>
   <rdf:rest rdf:resource="http://www.w3.org/1999/02/22-rdf-syntax-ns#nil"/>
  </rdf:List></rdf:rest></rdf:List></swrl:arguments></swrl:BuiltinAtom>
</swrl:body><swrl:head rdf:parseType="Collection"><swrl:ClassAtom>
 <swrl:classPredicate rdf:resource="&o;Feverish"/><swrl:argument1 rdf:resource="&o;p"/>
</swrl:ClassAtom></swrl:head></swrl:Imp>""")
FUNCTIONAL = f"""# saved by an editor
Prefix(:=<{O}>)
Ontology(<http://example.org/o>
Declaration(Class(:Feverish)) Declaration(DataProperty(:body_heat))
DLSafeRule(Body(DataPropertyAtom(:body_heat Variable(:p) Variable(:t))
  BuiltInAtom(<{SWRLB}greaterThan> Variable(:t) "38"^^<{XSD}integer>))
  Head(ClassAtom(:Feverish Variable(:p)))))
"""
OWL_XML = f"""<?xml version="1.0"?><!DOCTYPE Ontology [<!ENTITY xsd "{XSD}">]>
<Ontology xmlns="http://www.w3.org/2002/07/owl#" xml:base="http://example.org/o"
 ontologyIRI="http://example.org/o">
<Declaration><Class IRI="#Feverish"/></Declaration>
<Declaration><DataProperty IRI="#body_heat"/></Declaration>
<DLSafeRule><Body>
 <DataPropertyAtom><DataProperty IRI="#body_heat"/><Variable IRI="#p"/><Variable IRI="#t"/>
 </DataPropertyAtom>
 <BuiltInAtom IRI="{SWRLB}greaterThan"><Variable IRI="#t"/>
  <Literal datatypeIRI="&xsd;integer">38</Literal></BuiltInAtom>
</Body><Head><ClassAtom><Class IRI="#Feverish"/><Variable IRI="#p"/></ClassAtom></Head></DLSafeRule>
</Ontology>"""
SYNTAXES = pytest.mark.parametrize(
    "text", [TURTLE, RDF_XML, FUNCTIONAL, OWL_XML], ids=["turtle", "rdf", "functional", "owx"]
)


@SYNTAXES
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_each_syntax_gives_the_same_terms_and_rule(read, text, encoding):
    assert read(text, encoding=encoding) == [
        Term(O + "Feverish", "Feverish"),
        Term(O + "body_heat", "body heat", is_property=True),
        Rule(
            (O + "body_heat",),
            (O + "Feverish",),
            "body heat(?p, ?t) ∧ greaterThan(?t, 38) → Feverish(?p)",
        ),
    ]


@SYNTAXES
def test_a_file_cut_short_is_refused(read, text):
    with pytest.raises(InputError, match="cut short"):
        read(text[:-30])


def test_manchester_syntax_gets_advice(read):
    with pytest.raises(InputError, match=r"Manchester.*RDF/XML"):
        read(f"Prefix: : <{O}>\nOntology: <http://example.org/o>\nClass: Fever\n")


def test_only_exact_names_and_matches_are_taken(read):
    [term] = read(f"""{PREFIXES}
        obo:DOID_1 a owl:Class; rdfs:label "fièvre"@fr, "fever"@en; rdfs:subClassOf owl:Thing;
          oio:hasExactSynonym "pyrexia"; oio:hasBroadSynonym "illness"; oio:hasDbXref "MESH:D2";
          skos:exactMatch <http://id.nlm.nih.gov/mesh/D1>; skos:closeMatch obo:HP_2;
          obo:IAO_0000115 "Raised heat."; rdfs:comment "Check this." .
        obo:DOID_2 a owl:Class; rdfs:label "ague"; owl:deprecated true .
        obo:HP_2 a owl:Class .""")
    assert term == Term("DOID:1", "fever", "", ("pyrexia",), ("MESH:D1",), (), "Raised heat.")


def test_a_logical_definition_gives_its_parts_and_a_parent(read):
    [term] = read(f"""{PREFIXES} :HayFever a owl:Class; owl:equivalentClass [owl:intersectionOf
        (:Allergy [a owl:Restriction; owl:onProperty :causedBy; owl:someValuesFrom :Pollen])] .""")
    assert (term.name, term.parents, term.same_as) == ("Hay Fever", (O + "Allergy",), ())
    assert term.defined_by == (O + "Allergy", O + "Pollen", O + "causedBy")


def test_an_individual_is_a_term_only_when_a_rule_names_it(read):
    *terms, rule = read(f"""{PREFIXES} :Cold a :Illness . :patient7 a :Person .
        [a swrl:Imp; swrl:head ([swrl:classPredicate :Mild; swrl:argument1 :Cold])] .""")
    assert terms == [Term(O + "Cold", "Cold", parents=(O + "Illness",)), Term(O + "Mild", "Mild")]
    assert rule.head == (O + "Cold", O + "Mild")


def test_a_head_that_lists_facts_does_not_define_their_individuals(read):
    *_, rule = read(f"""{PREFIXES} [a swrl:Imp; swrl:head
        ([swrl:propertyPredicate :needs; swrl:argument1 :Cold; swrl:argument2 :Rest]
         [swrl:propertyPredicate :needs; swrl:argument1 :Cold; swrl:argument2 :Tea])] .""")
    assert (rule.body, rule.head) == ((O + "Cold", O + "Rest", O + "Tea"), (O + "needs",))


def test_classes_need_no_declaration(read):
    terms = read(f"Prefix(:=<{O}>) Ontology(SubClassOf(:HayFever :Allergy))")
    assert [term.name for term in terms] == ["Allergy", "Hay Fever"]


def test_cyclic_lists_and_expressions_end(read):
    [rule] = read(f"""{PREFIXES} _:list rdf:first _:atom; rdf:rest _:list .
        _:atom swrl:classPredicate _:not . _:not owl:complementOf _:not; owl:onProperty :p .
        [a swrl:Imp; swrl:body _:list] .""")
    assert rule.body == (O + "p",)


def test_an_import_is_named_and_not_read(read, tmp_path):
    other = tmp_path / "other.ttl"
    other.write_text(f"{PREFIXES} :Other a owl:Class .")
    skipped, term = read(f"{PREFIXES} : owl:imports <{other.as_uri()}> . :Own a owl:Class .")
    assert isinstance(skipped, Skipped) and other.as_uri() in skipped.reason
    assert term.name == "Own"


def labelled(label, doctype=""):
    body = f'<owl:Class rdf:about="{O}A"><rdfs:label>{label}</rdfs:label></owl:Class>'
    return doctype + RDF.format(body)


def test_an_external_entity_is_never_resolved(read, tmp_path):
    private = tmp_path / "private.txt"
    private.write_text("classified")
    with pytest.raises(InputError) as refusal:
        read(labelled("&e;", f'<!DOCTYPE r [<!ENTITY e SYSTEM "{private.as_uri()}">]>'))
    assert "classified" not in str(refusal.value)


def test_an_external_dtd_is_never_loaded(read, tmp_path):
    dtd = tmp_path / "names.dtd"
    dtd.write_text('<!ENTITY e "classified">')
    with pytest.raises(InputError):
        read(labelled("&e;", f'<!DOCTYPE r SYSTEM "{dtd.as_uri()}">'))


def test_entities_that_multiply_are_refused(read):
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    with pytest.raises(InputError):
        read(labelled("&e10;", f'<!DOCTYPE r [<!ENTITY e0 "ha">{levels}]>'))


def test_the_declared_encoding_is_followed(read):
    text = labelled("Ménière", '<?xml version="1.0" encoding="ISO-8859-1"?>')
    assert read(text, encoding="latin-1")[0].name == "Ménière"


def test_deep_nesting_is_refused(read):
    nested = "ObjectComplementOf(" * 50_000 + ":A" + ")" * 50_000
    with pytest.raises(LimitError, match="Nesting"):
        read(f"Prefix(:=<{O}>) Ontology(SubClassOf(:B {nested}))")
    with pytest.raises(LimitError, match="triple terms"):
        read(f"{PREFIXES} :a :b {'<<( :a :b ' * 50_000} :c {')>>' * 50_000} .")


@pytest.mark.parametrize(
    ("name", "count"),
    {
        "clinical-otology.ttl": 3, "codo-1.3.owl": 7, "codo-1.3.ttl": 7, "human_diseases.owl": 34,
        "people_ontology.ttl": 9, "ro-edit.ofn": 21, "ro.owl": 25,
    }.items(),
)  # fmt: skip
def test_real_ontologies_give_every_rule(read_path, shared_data, name, count):
    items = read_path(shared_data / "ontologies/swrl" / name)
    assert sum(isinstance(item, Rule) for item in items) == count


@pytest.mark.parametrize("stem", ["basic", "built_in", "class_expression", "data_range"])
def test_real_files_agree_across_syntaxes(read_path, shared_data, stem):
    base = shared_data / "ontologies/swrl/five_syntaxes" / f"swrl_{stem}"
    first, *others = (read_path(base.with_suffix(s)) for s in (".owl", ".ttl", ".owx", ".ofn"))
    assert isinstance(first[-1], Rule)
    assert others == [first] * 3
