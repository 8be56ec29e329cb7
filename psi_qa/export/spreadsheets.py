"""CSV that a spreadsheet shows as it is, and does not run."""

import csv
import io
import re
from collections.abc import Mapping, Sequence

# A cell that would be a formula gets an apostrophe, and so does one that looks guarded already.
FORMULA = r"^('*\s*[=+\-@])"
GUARDED = r"'\1"


def rows_csv(rows: Sequence[Mapping[str, object]]) -> str:
    """Rows with the same keys as CSV. Its byte-order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(list(row) for row in rows[:1])
    writer.writerows([_guarded(cell) for cell in row.values()] for row in rows)
    return f"\ufeff{text.getvalue()}"


def _guarded(cell: object) -> object:
    return re.sub(FORMULA, GUARDED, cell) if isinstance(cell, str) else cell
