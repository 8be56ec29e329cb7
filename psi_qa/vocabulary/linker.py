"""Find the concepts that a text names."""

from itertools import accumulate

from psi_qa.records.concepts import Mention
from psi_qa.vocabulary.keys import WORD, name_key, symbol_form
from psi_qa.vocabulary.vocabulary import Vocabulary

_STOP = frozenset(
    "a an the of in on at to is are was were be as by for and or with no not we it all this that from has had can may".split()
)


class Linker:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._keys = {}
        self._senses = {}

    def _look(self, key):
        if key not in self._senses:
            alive = next(self._vocabulary.entries(key), None)
            self._senses[key] = alive and [
                (s.symbol, self._vocabulary.concept(s.number)) for s in self._vocabulary.senses(key)
            ]
        return self._senses[key]

    def link(self, text: str) -> list[Mention]:
        parts = WORD.split(text)
        ends = list(accumulate(map(len, parts)))
        mentions, free = [], 0
        for i in range(1, len(parts), 2):
            if i < free or parts[i] in _STOP or parts[i].isdigit() and parts[i + 1] != "-":
                continue
            key, best = "", None
            for j in range(i, min(i + 60, len(parts)), 2):
                word = parts[j]
                key += self._keys.get(word) or self._keys.setdefault(word, name_key(word))
                if (senses := self._look(key)) is None:
                    break
                if senses and word not in _STOP and len(key) > 1:
                    form = symbol_form(text[ends[i - 1] : ends[j]])
                    best = next(((c, j) for s, c in senses if not s or form in (s, s + "s")), best)
                if len(parts[j + 1]) > 1 and " " in parts[j + 1] or "\n" in parts[j + 1]:
                    break
            if best and text[ends[i - 1] : ends[best[1]]].capitalize() not in (
                "In",
                "As",
                "At",
                "We",
                "No",
            ):
                mentions.append(Mention(best[0], ends[i - 1], ends[best[1]]))
                free = best[1] + 1
        return mentions
