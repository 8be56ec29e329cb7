"""Open discovery: "what might treat X", "hidden connections of X"."""

from psi_qa.reasoning.discovery.graph import Graph, graph_of
from psi_qa.reasoning.discovery.hypotheses import Hypothesis, hypotheses, sought_in
from psi_qa.reasoning.discovery.patterns import OPPOSITE
from psi_qa.reasoning.discovery.steps import check_url, cite_paths, path_evidence, path_words
from psi_qa.records import Answer, Method, Reading, Reply
from psi_qa.store.index import Index
from psi_qa.text import listed


def discover(index: Index, reading: Reading, *, top: int, method: Method) -> Reply:
    """Concepts that share no document and no claim with the cue, but are linked to it by paths."""
    if not reading.concepts:
        return Reply("discover", "Name a concept to start from.", reading)
    graph = graph_of(index, reading.filters)
    found = hypotheses(index, graph, reading, top)
    answers = answers_for(index, graph, reading, found.shown(top))
    names = listed([answer.concept.name for answer in answers[:3]])
    return Reply("discover", f"Hypotheses, new only to this index: {names}.", reading, answers)


def answers_for(
    index: Index, graph: Graph, reading: Reading, shown: list[Hypothesis]
) -> tuple[Answer, ...]:
    sought = sought_in(reading)
    links = [one.links for one in shown]
    cited = cite_paths(index, graph, links, reading.filters, backward=sought.role == "subject")
    return tuple(
        Answer(
            index.concept(one.concept),
            sought.predicate or "RELATED_TO",
            "hypothesis",
            ("possible harm",) * (one.kind == OPPOSITE),
            round(one.score, 4),
            evidence=path_evidence(paths),
            paths=paths,
            role=sought.role,
            cue=one.cue,
            note=f"{path_words(paths[0])}.",
            check_url=check_url(one.cue, index.concept(one.concept)),
        )
        for one, paths in zip(shown, cited, strict=True)
    )
