"""Give a concept number to each id and name that tables, annotations and relations bring."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from psi_qa.records.concepts import Concept
from psi_qa.vocabulary.cells import Cells
from psi_qa.vocabulary.ids import canonical_id, namespace, precedence
from psi_qa.vocabulary.joined import write_joined
from psi_qa.vocabulary.layer import collection_paused
from psi_qa.vocabulary.type_labels import compatible, type_of_id, types_of_label
from psi_qa.vocabulary.vocabulary import Vocabulary

if TYPE_CHECKING:
    import pyarrow as pa

Target = int | str  # the number of a concept of the base, or the id of a new one

_ONE_ID_EACH = (
    "MESH",
    "HGNC",
    "NCBIGene",
)  # so another id there is another thing, whatever its name


def join_names(base: Vocabulary, names: "pa.Table", folder: Path) -> np.ndarray:
    """The concept number of each row of id, name and type, in whatever order the rows come.

    A row joins the base by id, or by a name that is unambiguous and of a compatible type. The others
    become new concepts, numbered from `len(base)` in order of id and written to `folder` as a layer.
    """
    with collection_paused():
        cells = Cells(*(names[column].to_pylist() for column in ("id", "name", "type")))
        by_id, aliases = _join_ids(base, cells)
        by_name = _join_bare_names(base, cells, by_id)
        targets = [
            by_id[id] if id else by_name.get(made, made)
            for id, made in zip(cells.ids, cells.made_ids, strict=True)
        ]
        return write_joined(len(base), cells, targets, aliases, folder)


def _join_ids(base: Vocabulary, cells: Cells) -> tuple[dict[str, Target], dict[str, Target]]:
    """The target of each row's id, and of each id that becomes an alias."""
    known = {id: base.number_of(id) if len(base) else None for id in cells.rows_of_id}
    unknown = {id: cells.rows_of_id[id] for id, number in known.items() if number is None}
    found = {id: _in_base(base, cells, id, rows) for id, rows in unknown.items()}
    new = _new_ids(cells, {id: rows for id, rows in unknown.items() if found[id] is None})
    targets: dict[str, Target] = {id: n for id, n in (known | found).items() if n is not None}
    targets |= new
    aliases = {id: targets[id] for id in unknown if targets[id] != id}
    for other, owners in cells.other_ids().items():
        claimed = {targets[id] for id in owners}
        if len(claimed) == 1 and other not in targets and base.number_of(other) is None:
            aliases[other] = claimed.pop()
    return targets, aliases


def _in_base(base: Vocabulary, cells: Cells, id: str, rows: Sequence[int]) -> int | None:
    """The one concept of the base that the other ids of these rows mean, or else their names."""
    if not len(base):
        return None
    others = {base.number_of(other) for row in rows for other in cells.more_ids.get(row, ())}
    if len(numbers := others - {None}) == 1:
        return numbers.pop()
    named = {concept for name in cells.names_of(rows) for concept in base.named(name)}
    labels = {cells.labels[row] for row in rows}
    fitting = [concept for concept in named if _fits(concept, id, labels)]
    return (
        fitting[0].number if len(fitting) == 1 and not _has_rival_id(base, fitting[0], id) else None
    )


def _fits(concept: Concept, id: str, labels: set[str]) -> bool:
    types = {type for label in labels for type in types_of_label(label)} - {"other"}
    # UMLS calls blood pressure and the like a finding.
    types |= {"physiology"} if "symptom" in types else set()
    return any(compatible(concept.type, type) for type in types or [type_of_id(id)])


def _has_rival_id(base: Vocabulary, concept: Concept, id: str) -> bool:
    space = namespace(id)
    return space in _ONE_ID_EACH and space in map(
        namespace, (concept.id, *base.aliases(concept.number))
    )


def _new_ids(cells: Cells, rows_of_id: dict[str, list[int]]) -> dict[str, str]:
    """The concept's id for each. Ids of different namespaces unite if they share one name and type."""
    namesakes = defaultdict(list)
    for id, rows in rows_of_id.items():
        if made := min(filter(None, (cells.made_ids[row] for row in rows)), default=""):
            namesakes[made].append(id)
    new = {id: id for id in rows_of_id}
    for ids in namesakes.values():
        if 1 < len(ids) == len(set(map(namespace, ids))):
            types = {cells.type_of(id, rows_of_id[id]) for id in ids}
            if all(compatible(one, other) for one in types for other in types):
                new.update(dict.fromkeys(ids, min(ids, key=precedence)))
    return new


def _join_bare_names(base: Vocabulary, cells: Cells, by_id: dict[str, Target]) -> dict[str, Target]:
    """The target of each name without an id that is not a new concept, under the id made from it."""
    if not len(base) and not by_id:
        return {}
    bare, identified = defaultdict(list), defaultdict(set)
    for row, (id, made) in enumerate(zip(cells.ids, cells.made_ids, strict=True)):
        if id:
            identified[made].add(by_id[id])
        else:
            bare[made].append(row)
    targets: dict[str, Target] = {}
    for made, rows in bare.items():
        as_id = canonical_id(cells.names_of(rows)[0])
        same = identified[made].pop() if len(identified.get(made, ())) == 1 else None
        choices = (by_id.get(as_id), base.number_of(as_id), same, _in_base(base, cells, "", rows))
        targets[made] = next((choice for choice in choices if choice is not None), made)
    return targets
