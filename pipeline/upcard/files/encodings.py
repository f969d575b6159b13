"""Finding the encoding of a text file."""

import codecs
import re
from pathlib import Path

from upcard.files.opening import CHUNK_BYTES, Note, unreadable

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
#: Each code page's name, and a pattern that covers most letters of text really written in it.
_CODE_PAGES = {
    "cp1251": ("Cyrillic (Windows-1251)", r"[А-яЁ][а-яё]{2,}"),
    "gbk": (
        "Chinese (GBK)",
        r"(?<![A-Za-z])[\u3000-\u9fff\uff01-\uff5e]+(?![a-z])|[\u4e00-\u9fff]{2,}",
    ),
    "cp1252": ("Western (Windows-1252)", ""),
    "mac-roman": ("Western (Mac Roman)", ""),
}


def unicode_text(data: bytes) -> str:
    """Text that must not be guessed at: UTF-8, or UTF-16 with its mark."""
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if is_utf16 else "utf-8-sig")


def encoding_of(path: Path, note: Note) -> str:
    """The file's encoding. A code page leaves no mark, so it is a guess, and gets a note."""
    with path.open("rb") as file:
        start = file.read(CHUNK_BYTES)
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding
    even_zeros, odd_zeros = start[0::2].count(0), start[1::2].count(0)
    if abs(even_zeros - odd_zeros) > len(start) / 8:
        return "utf-16-be" if even_zeros > odd_zeros else "utf-16-le"
    if re.search(rb"[\x00-\x08]", start):
        raise unreadable(path, "not a text file")
    if _is_written_in(path, "utf-8"):
        return "utf-8"
    page = next(
        page for page, (_, words) in _CODE_PAGES.items() if _is_written_in(path, page, words)
    )
    note(
        f"{path} is not UTF-8, so it was read as {_CODE_PAGES[page][0]}."
        " If its letters come out wrong, save it as CSV UTF-8."
    )
    return page


def _is_written_in(path: Path, encoding: str, words: str = "") -> bool:
    foreign = covered = 0
    try:
        with path.open(encoding=encoding) as file:
            while chunk := file.read(CHUNK_BYTES):
                if words:
                    foreign += len(re.findall(r"[^\x00-\x7f]", chunk))
                    covered += sum(map(len, re.findall(words, chunk)))
    except UnicodeError:
        return False
    return covered >= 2 / 3 * foreign
