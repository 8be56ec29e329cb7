import pytest

from psi_qa.errors import InputError


def pdf(*pages):
    """A PDF whose pages hold lines given as (size, text), where "^" raises the rest of a word."""
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for lines in pages:
        drawn = " ".join(_drawn(size, text, 750 - 24 * at) for at, (size, text) in enumerate(lines))
        objects += [
            f"<</Length {len(drawn)}>>\nstream\n{drawn}\nendstream",
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {len(objects) + 1} 0 R"
            "/Resources<</Font<</F 3 0 R>>>>>>",
        ]
    kids = " ".join(f"{5 + 2 * page} 0 R" for page in range(len(pages)))
    objects[1] = f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF"


def _drawn(size, text, height):
    base, _, rest = text.partition("^")
    power, space, rest = rest.partition(" ")
    return (
        f"BT 50 {height} Td /F {size} Tf ({base}) Tj /F {size * 0.6} Tf 4 Ts ({power}) Tj "
        f"/F {size} Tf 0 Ts ({space}{rest}) Tj ET"
    )


def test_a_paper_is_read_without_its_furniture(reading):
    first = [
        (8, "Journal of Tests 1"),
        (18, "Foomycin in chronic gout"),
        (10, "As others have found,^12 a dose of foomycin does not help the"),
        (10, "joints, and in our own patients the usual treat-"),
        (10, "ment with 10^5 units of the same drug did not"),
        (7, "Published 3 May 1998, doi:10.1000/Test.101"),
    ]
    second = [(8, "Journal of Tests 2"), (10, "clear the disease.")]
    third = [(8, "Journal of Tests 3"), (12, "References"), (9, "1. Foomycin cures everything.")]
    (paper,) = reading("paper.pdf", pdf(first, second, third)).documents
    assert (paper.title, paper.doi, paper.year) == (
        "Foomycin in chronic gout",
        "10.1000/test.101",
        1998,
    )
    assert paper.body.splitlines() == [
        "As others have found, a dose of foomycin does not help the joints, and in our own "
        "patients the usual treatment with 10⁵ units of the same drug did not clear the disease.",
        "Published 3 May 1998, doi:10.1000/Test.101",
    ]


def test_a_scan_is_named_as_one(reading):
    with pytest.raises(InputError, match="scanned PDF"):
        reading("scan.pdf", pdf([(10, "1")], []))


def test_a_damaged_pdf_is_named_as_one(reading):
    with pytest.raises(InputError, match="damaged"):
        reading("cut.pdf", pdf([(10, "Some words")])[:40])
