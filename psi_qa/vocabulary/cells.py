"""The id, name and type cells of a table, cleaned but not yet joined to anything."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from psi_qa.records.concepts import ConceptType
from psi_qa.vocabulary.ids import canonical_id, namespace
from psi_qa.vocabulary.keys import key_words
from psi_qa.vocabulary.type_labels import first_type, type_of_id, type_of_label


class Cells:
    """Columns by row. SemMedDB joins several ids or names with pipes: the first is the row's own."""

    def __init__(self, ids: list[str], names: list[str], labels: list[str]) -> None:
        self.ids, self.names, self.labels = (
            list(map(str.strip, ids)),
            list(map(str.strip, names)),
            labels,
        )
        self.more_ids: dict[int, list[str]] = {}
        self.more_names: dict[int, list[str]] = {}
        self.rows_of_id: dict[str, list[int]] = defaultdict(list)
        for row in [row for row, name in enumerate(self.names) if "|" in name]:
            self._split_names(row)
        for row in [row for row, id in enumerate(self.ids) if id]:
            self._split_ids(row)
        self.words = key_words(self.names)
        self.made_ids = _made_ids(self.names, self.words)

    def names_of(self, rows: Sequence[int]) -> list[str]:
        """The distinct names of these rows. The rows' own come first, and mixed case before capitals."""
        own = sorted({self.names[row] for row in rows}, key=lambda n: (n.isupper(), n.islower(), n))
        more = sorted({name for row in rows for name in self.more_names.get(row, ())})
        return [name for name in dict.fromkeys(own + more) if name] or [""]

    def type_of(self, id: str, rows: Sequence[int]) -> ConceptType:
        """The type that most of the distinct labels of these rows give."""
        votes = Counter(map(type_of_label, {self.labels[row] for row in rows}))
        del votes["other"]
        most = max(votes.values(), default=0)
        return (
            first_type([type for type in votes if votes[type] == most]) if votes else type_of_id(id)
        )

    def other_ids(self) -> dict[str, set[str]]:
        """Each id that stands after a pipe, with the ids that it stands after."""
        owners = defaultdict(set)
        for row, ids in self.more_ids.items():
            for id in ids:
                owners[id].add(self.ids[row])
        return owners

    def _split_names(self, row: int) -> None:
        names = [
            name.strip() for name in self.names[row].split("|") if name.strip() not in ("", "None")
        ]
        self.names[row], *self.more_names[row] = names or [self.names[row]]

    def _split_ids(self, row: int) -> None:
        cell = self.ids[row]
        if "|" in cell or (cell.isdigit() and type_of_label(self.labels[row]) == "gene"):
            parts = filter(None, map(str.strip, cell.split("|")))
            ids = [f"NCBIGene:{id}" if id.isdigit() else canonical_id(id) for id in parts] or [cell]
            spaces = Counter(map(namespace, ids))  # two genes in one cell are rival readings
            self.ids[row], self.more_ids[row] = (
                ids[0],
                [id for id in ids[1:] if spaces[namespace(id)] == 1],
            )
        else:
            self.ids[row] = canonical_id(cell)
        self.rows_of_id[self.ids[row]].append(row)


def _made_ids(names: list[str], words: list[str]) -> list[str]:
    """An id made from each name. It keeps what a key drops but a table may mean: CD4+ is not CD4."""
    ids = [
        f"NAME:{own.replace(' ', '_') or name}" if name else ""
        for name, own in zip(names, words, strict=True)
    ]
    for row in [row for row, name in enumerate(names) if "+" in name and words[row]]:
        ids[row] += "+" * names[row].count("+")
    return ids
