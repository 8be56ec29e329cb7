"""The records of a JSON file, whether it has one on each line or one list of them."""

import json
from collections.abc import Iterator
from typing import Any

from psi_qa.readers.files import File, damaged
from psi_qa.records import Skipped

_NOT_JSON = (ValueError, RecursionError)
_PARTS = ("passages", "title", "abstract", "subject")


def json_values(file: File) -> Iterator[tuple[int, Any] | Skipped]:
    """Each record with its line, or with its place if the file is one list."""
    if not _has_one_a_line(file):
        yield from enumerate(_unwrapped(_whole(file)), 1)
        return
    for number, line in file.lines():
        if line.strip():
            try:
                yield from ((number, value) for value in _unwrapped(json.loads(line, strict=False)))
            except _NOT_JSON as error:
                yield Skipped(file.name, number, f"the line is not JSON ({error})")


def _has_one_a_line(file: File) -> bool:
    first, _, rest = file.head.strip().partition("\n")
    return (
        first.startswith("{")
        and (first.rstrip().endswith("}") or rest.startswith('{"'))
        and bool(rest)
    )


def _whole(file: File) -> Any:
    try:
        return json.loads(file.whole().decode(file.encoding, "replace"), strict=False)
    except _NOT_JSON as error:
        raise damaged(file.name, error) from error


def _unwrapped(value: Any) -> list[Any]:
    """The records in a list, or in an envelope such as {"documents": [...]}."""
    if isinstance(value, list):
        return value
    if isinstance(value, dict) and not any(key.lower().endswith(_PARTS) for key in value):
        for inner in value.values():
            if isinstance(inner, list) and inner and isinstance(inner[0], dict):
                return inner
    return [value]
