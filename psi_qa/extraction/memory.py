"""Remembered results, for steps so small that `lru_cache` would be most of their cost."""

from collections.abc import Callable
from typing import TypeVar

_MOST_RESULTS = 200_000

Key = TypeVar("Key")
Value = TypeVar("Value")


class Memory(dict[Key, Value]):
    """Indexing by a key calls the function once. When full, it forgets everything."""

    def __init__(self, function: Callable[[Key], Value]) -> None:
        self._function = function

    def __missing__(self, key: Key) -> Value:
        if len(self) > _MOST_RESULTS:
            self.clear()
        self[key] = value = self._function(key)
        return value
