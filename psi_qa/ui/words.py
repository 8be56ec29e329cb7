"""Text for the places where Streamlit always reads Markdown, such as labels and alerts."""

import re


def literal(text: str) -> str:
    r"""Markdown that shows exactly this text.

    >>> literal("![x](y) CYP2D6*4")
    '\\!\\[x\\]\\(y\\) CYP2D6\\*4'
    """
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", " ".join(text.split()))
