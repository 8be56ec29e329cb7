"""The phrases of a text that are names."""

from collections.abc import Iterator
from itertools import accumulate

from psi_qa.records.concepts import Concept
from psi_qa.vocabulary.everyday import STOP_WORDS
from psi_qa.vocabulary.keys import WORD, name_key
from psi_qa.vocabulary.meanings import meaning
from psi_qa.vocabulary.vocabulary import Vocabulary

_MAX_WORDS = 24
_MAX_REMEMBERED = 600_000  # steps, which take about 100 MB


class Words:
    """A text as words, each with the gap that follows it."""

    def __init__(self, text: str) -> None:
        parts = WORD.split(text)
        offsets = list(accumulate(map(len, parts)))
        self.text, self.words, self.gaps = text, parts[1::2], parts[2::2]
        self.starts, self.ends = offsets[::2], offsets[1::2]

    def around(self, first: int, last: int, reach: int) -> set[str]:
        """The words near a phrase, in lower case."""
        near = self.words[max(first - reach, 0) : first] + self.words[last + 1 : last + 1 + reach]
        return {word.lower() for word in near}


class Phrase(dict[str, "Phrase | None"]):
    """Words as written that begin a name. Indexing by a word steps on, and the step is remembered.

    The same words recur so often that nearly every step is one dictionary look-up.
    """

    __slots__ = ("_reader", "certainty", "concepts", "induced", "key", "words")

    def __init__(self, reader: "PhraseReader", words: tuple[str, ...], key: str) -> None:
        self._reader, self.words, self.key = reader, words, key
        self.concepts, self.certainty, self.induced = meaning(reader.vocabulary, words, key)

    def __missing__(self, word: str) -> "Phrase | None":
        self[word] = longer = self._reader.step(self, word)
        return longer


Found = tuple[int, int, Phrase]  # with the positions of its first and last word


class PhraseReader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._forget()

    def longest(self, text: Words) -> Iterator[Found]:
        """The longest names from left to right, never overlapping."""
        words, gaps, count, free = text.words, text.gaps, len(text.words), 0
        for first, phrase in enumerate(map(self._empty.__getitem__, words)):
            if phrase is None or first < free:
                continue
            last, found = first, None
            while phrase is not None:
                if phrase.concepts:
                    found = first, last, phrase
                last += 1
                if last == count or ((gap := gaps[last - 1]) != " " and not _joins(gap, phrase)):
                    break
                phrase = phrase[words[last]]
            if found:
                free = found[1] + 1
                yield found

    def whole(self, words: list[str]) -> Concept | None:
        """What exactly these words surely mean."""
        phrase: Phrase | None = self._empty
        for word in words:
            phrase = None if phrase is None else phrase[word]
        return phrase.concepts[0] if phrase is not None and phrase.certainty != "doubtful" else None

    def step(self, phrase: Phrase, word: str) -> Phrase | None:
        self._steps += 1
        if self._steps > _MAX_REMEMBERED:
            self._forget()
        if len(phrase.words) == _MAX_WORDS or (not phrase.words and _is_stop_word(word)):
            return None
        key = phrase.key + (self._keys.get(word) or self._keys.setdefault(word, name_key(word)))
        return (
            Phrase(self, (*phrase.words, word), key) if self.vocabulary.begins_name(key) else None
        )

    def _forget(self) -> None:
        self._steps, self._keys = 0, dict[str, str]()
        self._empty = Phrase(self, (), "")


def _is_stop_word(word: str) -> bool:
    return word.lower() in STOP_WORDS and not (word.isupper() and len(word) > 1)


def _joins(gap: str, phrase: Phrase) -> bool:
    """Whether a name can run on across what stands between two words."""
    if len(gap) == 1:
        return gap not in "\n\r\t\f\v;:.=<>?!|"
    if gap == ". ":  # "S. aureus"
        return len(phrase.key) == 1 and phrase.words[0].isupper()
    if gap == ") ":  # "(HBV) infection"
        return len(phrase.words) == 1 and len(phrase.key) > 2 and phrase.words[0].isupper()
    if gap == ", ":  # "Diabetes Mellitus, Type 2", but not the list "fever, rheumatic pain"
        return phrase.words[-1].istitle() and len(phrase.words) > 1
    return (
        len(gap) < 5 and not gap.strip("-()[]'′,+")
        if " " not in gap
        else gap in ("' ", "’ ", "+ ", "  ")
    )
