"""The classes, properties and rules of an OWL ontology."""

from collections.abc import Iterator

from pyoxigraph import BlankNode, Literal, NamedNode

from psi_qa.readers.files import File
from psi_qa.readers.ontologies.entities import ANNOTATIONS, Entity, terms_of, unfetched
from psi_qa.readers.ontologies.names import local_name
from psi_qa.readers.ontologies.swrl import RuleWriter, individuals_in_rules, rule_nodes
from psi_qa.readers.ontologies.triples import Graph, Node, iris, parse_graph
from psi_qa.records import Rule, Skipped, Term

_CLASSES = frozenset({"Class", "Concept"})  # of OWL or RDFS, and of SKOS
_PROPERTIES = frozenset({"ObjectProperty", "DatatypeProperty", "Property"})


def read_owl(format: str, file: File) -> Iterator[Term | Rule | Skipped]:
    """The terms in id order, the rules in text order, and a report of each import."""
    graph = parse_graph(file, format)
    imports = {iri for node in graph.subjects for iri in iris(graph.values(node, "imports"))}
    yield from (unfetched(file.name, iri) for iri in sorted(imports))
    entities = _entities(graph)
    yield from terms_of(entities[iri] for iri in sorted(entities))
    writer = RuleWriter(graph, {iri: entity.name for iri, entity in entities.items()})
    yield from sorted(map(writer.rule, rule_nodes(graph)), key=lambda rule: rule.text)


def _entities(graph: Graph) -> dict[str, Entity]:
    # Other individuals are data, such as patients, and no part of the vocabulary.
    individuals = individuals_in_rules(graph)
    entities = {}
    for node, said in graph.subjects.items():
        if isinstance(node, NamedNode):
            types = iris(said.get("type", ()))
            kinds = set(map(local_name, types))
            if kinds & (_CLASSES | _PROPERTIES) or "subClassOf" in said:
                entities[node.value] = _entity(graph, node, bool(kinds & _PROPERTIES))
            elif node in individuals:
                entities[node.value] = _entity(graph, node, False)
                entities[node.value].parents += types
    return entities


def _entity(graph: Graph, node: NamedNode, is_property: bool) -> Entity:
    parents = iris(graph.values(node, "subClassOf", "subPropertyOf", "broader"))
    entity = Entity(node.value, is_property, parents)
    for kind in ANNOTATIONS.intersection(graph.subjects[node]):
        for value in _in_english(graph.values(node, kind), kind):
            entity.note(kind, value)
    for expression in graph.values(node, "equivalentClass", "subClassOf"):
        if isinstance(expression, BlankNode):
            entity.defined_by += graph.named_in(expression)
            entity.parents += iris(graph.members(expression, "intersectionOf"))
    return entity


def _in_english(values: list[Node], kind: str) -> list[str]:
    """The English or untagged values. A label in another language serves if there are none."""
    literals = [value for value in values if isinstance(value, Literal)]
    english = [text for text in literals if (text.language or "en").lower().split("-")[0] == "en"]
    texts = english or (literals if kind == "label" else [])
    return [text.value for text in texts] + iris(values)
