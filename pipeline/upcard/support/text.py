"""Text as people type it."""

import re
import unicodedata


def plain(text: str) -> str:
    """Typed text without its accidents: full-width forms, odd dashes and stray spaces."""
    text = unicodedata.normalize("NFKC", text)
    text = re.sub("[\u2010-\u2015\u2212]", "-", text).replace("、", ",")
    return " ".join(re.sub("[\u200b\ufeff]", "", text).split())
