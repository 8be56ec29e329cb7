"""The qualifiers of a question as filters on its evidence."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date

from psi_qa.predicates import LIVING
from psi_qa.questions.patterns import Parse
from psi_qa.questions.words import in_digits
from psi_qa.records.concepts import Concept
from psi_qa.records.literature import STUDIES, TESTED_IN
from psi_qa.records.readings import Filters

_YEAR_KEYS = ("before", "until", "since", "after", "during")
# Upper ages in years, after MeSH's age groups. Most papers are about adults without saying so.
_AGE_GROUPS = {2: "infant", 13: "child", 19: "adolescent", 65: "", 130: "aged"}


def has_real_years(parse: Parse) -> bool:
    """Whether each number that was taken for a year is one."""
    years = all(re.fullmatch(r"[12]\d{3}", year) for year in parse.all(*_YEAR_KEYS))
    return years and all(re.fullmatch(r"\d{1,2}", in_digits(span)) for span in parse.all("recent"))


def age_group(age: str) -> str:
    """The name of the group that papers on a patient of this age would mention, if any.

    >>> age_group("4-year-old"), age_group("8 months old"), age_group("45-year-old")
    ('child', 'infant', '')
    """
    number = float("".join(filter(str.isdecimal, in_digits(age))))
    years = number if "year" in age.lower() else number / 12 if "month" in age.lower() else 0
    return next((group for limit, group in _AGE_GROUPS.items() if years < limit), "")


def read_filters(parse: Parse, mentioning: tuple[Concept, ...], earlier: Filters) -> Filters:
    """`earlier`, changed wherever the parse says something."""
    earlier = Filters() if parse["clear"] else earlier
    before, since = _years(parse, earlier)
    return replace(
        earlier,
        before=before,
        since=since,
        studies=tuple(s for s in STUDIES if s in parse.all("study")) or earlier.studies,
        not_tested_in=tuple(t for t in TESTED_IN if t in parse.all("without"))
        or earlier.not_tested_in,
        mentioning=_mentioning(mentioning, earlier.mentioning),
        show_retracted=earlier.show_retracted or "retracted" in parse.all("show"),
        show_generic=earlier.show_generic or "generic" in parse.all("show"),
    )


def _mentioning(new: tuple[Concept, ...], earlier: tuple[Concept, ...]) -> tuple[Concept, ...]:
    """One group of patients takes the place of another."""
    regrouped = any(concept.type in LIVING for concept in new)
    kept = (concept for concept in earlier if not (regrouped and concept.type in LIVING))
    return tuple(dict.fromkeys([*kept, *new]))


def _years(parse: Parse, earlier: Filters) -> tuple[int | None, int | None]:
    """A new bound lifts an earlier one that would leave no year at all."""
    before = _bound(parse, min, "before", ("until", "during"))
    since = _bound(parse, max, "since", ("after",)) or _bound(parse, max, "during", ())
    if parse["recent"] and not since:
        since = date.today().year - int(in_digits(parse["recent"]))
    both = before or earlier.before, since or earlier.since
    return (before, since) if both[0] and both[1] and both[0] <= both[1] else both


def _bound(
    parse: Parse, tightest: Callable[[list[int]], int], key: str, year_later: tuple[str, ...]
) -> int | None:
    years = [*map(int, parse.all(key)), *(int(year) + 1 for year in parse.all(*year_later))]
    return tightest(years) if years else None
