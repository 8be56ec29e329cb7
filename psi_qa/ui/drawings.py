"""A hypothesis's paths, drawn."""

import textwrap

from psi_qa.predicates import predicate_named
from psi_qa.records import Answer

# Mid tones, which read on a light page and on a dark one.
_LINE, _NODE, _END = "#7f8c96", "#566573", "#0f766e"


def paths_dot(answer: Answer) -> str:
    """The paths as one Graphviz graph, laid out from the hypothesis's subject to its object."""
    steps = [step for path in answer.paths for step in path]
    concepts = dict.fromkeys(end for step in steps for end in (step.subject, step.object))
    numbers = {concept: number for number, concept in enumerate(concepts)}
    lines = [
        f"{number} [label={_quoted(concept.name)} "
        f'fillcolor="{_END if concept in (answer.concept, answer.cue) else _NODE}"]'
        for concept, number in numbers.items()
    ]
    for path in answer.paths:
        for step, following in zip(path, [*path[1:], None], strict=True):
            if following:
                backward = step.object not in (following.subject, following.object)
            else:
                backward = len(path) > 1 and step.object in (path[-2].subject, path[-2].object)
            ends = [numbers[step.subject], numbers[step.object]][:: -1 if backward else 1]
            style = "dir=back" * backward
            if step.predicate == "INDEXED_WITH":
                style = "dir=none style=dashed"
            label = _quoted(predicate_named(step.predicate).wording)
            lines.append(f"{ends[0]} -> {ends[1]} [label={label} {style}]")
    return (
        'digraph { rankdir=LR bgcolor="transparent" '
        'node [shape=box style="rounded,filled" penwidth=0 fontcolor=white fontname=Helvetica '
        f'fontsize=11] edge [color="{_LINE}" fontcolor="{_LINE}" fontname=Helvetica fontsize=10] '
        f"{' '.join(dict.fromkeys(lines))} }}"
    )


def _quoted(text: str) -> str:
    r"""A DOT label that shows exactly this text.

    >>> print(_quoted('a "b" \\N &lt;'))
    "a \"b\" \\N &amp;lt;"
    """
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
    return '"' + "\\n".join(line.translate(escapes) for line in textwrap.wrap(text, 22)) + '"'
