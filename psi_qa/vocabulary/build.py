"""Merge the terms of any number of ontologies into a vocabulary on disk."""

import gc
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

import numpy as np

from psi_qa.records.concepts import CONCEPT_TYPES, Rule, Term
from psi_qa.vocabulary.columns import PART
from psi_qa.vocabulary.ids import precedence
from psi_qa.vocabulary.keys import key_words, name_keys
from psi_qa.vocabulary.layer import Contents
from psi_qa.vocabulary.merge import Known, distinct_terms, merge
from psi_qa.vocabulary.senses import Rank, sense_entry, symbol_of
from psi_qa.vocabulary.type_labels import type_of_label, type_of_trees
from psi_qa.vocabulary.vocabulary import reachable

VERSION = 1


def build_vocabulary(terms: Iterable[Term], rules: Iterable[Rule], folder: Path) -> None:
    gc.disable()
    known = _known(sorted(distinct_terms(terms), key=lambda term: precedence(term.id)))
    groups = [[known[p] for p in group] for group in merge(known)]
    numbers = {k.term.id: n for n, group in enumerate(groups) for k in group}
    for n, group in enumerate(groups):
        for k in group:
            for id in k.term.same_as:
                numbers.setdefault(id, n)
    aliases = defaultdict(list)
    for id, n in numbers.items():
        if id != groups[n][0].term.id:
            aliases[n].append(id)
    trees = {t: n for n, g in enumerate(groups) for t in g[0].term.tree_numbers}
    parents, children, defined, texts = {}, defaultdict(list), defaultdict(list), defaultdict(list)
    for n, group in enumerate(groups):
        found = [trees.get(t.rpartition(".")[0]) for t in group[0].term.tree_numbers]
        found += [numbers.get(p) for k in group for p in k.term.parents]
        parents[n] = [p for p in dict.fromkeys(found) if p is not None and p != n]
        for p in parents[n]:
            children[p].append(n)
        for k in group:
            defined[n] += [numbers[i] for i in k.term.defined_by if i in numbers]
    rules = sorted(set(rules), key=repr)
    for rule in rules:
        for n in {numbers[i] for i in rule.head if i in numbers}:
            texts[n].append(rule.text)
            defined[n] += [numbers[i] for i in rule.body + rule.head if i in numbers]
    types = [next((k.type for k in g if k.type != "other"), "other") for g in groups]
    subtypes = {
        n: [
            d
            for d in reachable(n, lambda c: children.get(c, ()))
            if groups[d][0].term.tree_numbers and groups[n][0].keys[0] in groups[d][0].keys[0]
        ]
        for n in list(children)
        if types[n] == "disease"
    }
    tn = [g[0].term.tree_numbers for g in groups]
    Contents(
        arrays={
            "types": np.array([CONCEPT_TYPES.index(t) for t in types], np.uint8),
            "generic": np.array(
                [
                    g[0].term.name
                    in (
                        "Patients",
                        "Disease",
                        "Humans",
                        "Animals",
                        "Pharmaceutical Preparations",
                        "Therapeutics",
                        "Syndrome",
                    )
                    for g in groups
                ],
                bool,
            ),
            "is_class": np.array(
                [
                    types[n] == "chemical"
                    and (
                        any(t.startswith("D27") for t in tn[n])
                        or (n in children and (g[0].term.name.endswith("s") or not tn[n]))
                    )
                    for n, g in enumerate(groups)
                ],
                bool,
            ),
        },
        texts={
            "ids": [g[0].term.id for g in groups],
            "names": [g[0].term.name for g in groups],
            "synonyms": [
                PART.join(list(dict.fromkeys(x for k in g for x in k.names))[1:]) for g in groups
            ],
            "aliases": [PART.join(aliases.get(n, ())) for n in range(len(groups))],
            "definitions": [
                next((k.term.id + PART + k.term.definition for k in g if k.term.definition), "")
                for g in groups
            ],
            "rules": [PART.join(texts.get(n, ())) for n in range(len(groups))],
        },
        keys={
            "by_name": _entries(groups),
            "by_id": (f"{id.upper()}\t{n}" for id, n in numbers.items()),
            "words": (
                f"{w}\t"
                for w in set(" ".join(key_words([x for k in known for x in k.names])).split())
            ),
        },
        links={
            "parents": parents,
            "children": children,
            "subtypes": subtypes,
            "defined_by": {n: [d for d in dict.fromkeys(v) if d != n] for n, v in defined.items()},
        },
        rule_count=len(rules),
    ).write(folder)
    gc.enable()


def _known(terms: Sequence[Term]) -> list[Known]:
    names = [list(dict.fromkeys((term.name, *filter(None, term.synonyms)))) for term in terms]
    keys = iter(name_keys(list(chain.from_iterable(names))))
    known = []
    for term, own in zip(terms, names, strict=True):
        type = type_of_trees(term.tree_numbers) if term.tree_numbers else type_of_label(term.type)
        symbols = [symbol_of(name, type == "gene") for name in own]
        known.append(Known(term, type, own, list(islice(keys, len(own))), symbols))
    by_id = {k.term.id: k for k in known}
    for k in known:
        if k.type == "other" and not k.term.tree_numbers:
            k.type = next((by_id[p].type for p in k.term.parents if p in by_id), "other")
    return known


def _entries(groups: list[list[Known]]) -> Iterator[str]:
    for n, group in enumerate(groups):
        best: dict[tuple[str, str], int] = {}
        for k in group:
            first = Rank.HEADING if k.term.tree_numbers else Rank.NAME
            for i, pair in enumerate(zip(k.keys, k.symbols, strict=True)):
                best.setdefault(pair, first + (i > 0))
        for (key, symbol), rank in best.items():
            yield sense_entry(key, rank, n, symbol)
