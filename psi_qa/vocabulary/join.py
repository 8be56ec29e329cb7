"""The concepts that tables bring."""

from pathlib import Path

import numpy as np
import pyarrow as pa

from psi_qa.records.concepts import CONCEPT_TYPES
from psi_qa.vocabulary.ids import canonical_id
from psi_qa.vocabulary.keys import key_words, name_keys
from psi_qa.vocabulary.layer import Contents
from psi_qa.vocabulary.senses import Rank, sense_entry, symbol_of
from psi_qa.vocabulary.type_labels import compatible, type_of_label
from psi_qa.vocabulary.vocabulary import Vocabulary


def join_names(base: Vocabulary, names: pa.Table, folder: Path) -> np.ndarray:
    rows = list(zip(*(names[c].to_pylist() for c in ("id", "name", "type")), strict=True))
    distinct = sorted(set(rows), key=lambda r: (not r[0], r))
    found, new, by_words, added = {}, {}, {}, {}
    for row, words in zip(distinct, key_words([r[1].split("|")[0] for r in distinct]), strict=True):
        id, name, type = (
            canonical_id(row[0].split("|")[0]),
            row[1].split("|")[0],
            type_of_label(row[2]),
        )
        number = added.get(id, base.number_of(id or canonical_id(name))) if len(base) else None
        if (
            number is None
            and len(base)
            and len(c := base.named(name)) == 1
            and compatible(c[0].type, type)
        ):
            number = c[0].number
            if id:
                added[id] = number
        if number is None:
            id = id or by_words.get(words) or "NAME:" + words.replace(" ", "_")
            by_words.setdefault(words, id)
            new.setdefault(id, (name or id, type))
        found[row] = id if number is None else number
    ids = sorted(new)
    numbers = {id: len(base) + i for i, id in enumerate(ids)}
    labels = [new[id][0] for id in ids]
    Contents(
        arrays={
            "types": np.array([CONCEPT_TYPES.index(new[id][1]) for id in ids], np.uint8),
            "generic": np.zeros(len(ids), bool),
            "is_class": np.zeros(len(ids), bool),
        },
        texts={"ids": ids, "names": labels},
        keys={
            "by_name": [
                sense_entry(k, Rank.NAME, len(base) + i, symbol_of(labels[i]))
                for i, k in enumerate(name_keys(labels))
            ],
            "by_id": [f"{id.upper()}\t{n}" for id, n in (numbers | added).items()],
            "added_aliases": [f"{n}\t{id}" for id, n in added.items()],
        },
    ).write(folder)
    return np.array([numbers.get(found[row], found[row]) for row in rows], np.int32)
