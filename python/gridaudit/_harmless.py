"""Showing text that came from a file, such as a name, so that it cannot steer the display."""

import unicodedata

# Control codes, stray surrogates, line breaks, and the marks that reorder the text around them.
_HARMFUL_CATEGORIES = frozenset({"Cc", "Cs", "Zl", "Zp"})
_REORDERING = frozenset({"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"})


def harmless(text: str) -> str:
    """`text` on one line, with whatever could steer a terminal or a page spelled as an escape."""
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if _steers(char) else char for char in text)


def _steers(char: str) -> bool:
    return (
        unicodedata.category(char) in _HARMFUL_CATEGORIES
        or unicodedata.bidirectional(char) in _REORDERING
    )
