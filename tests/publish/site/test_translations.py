import re
from collections import defaultdict

import pytest
from babel.messages.pofile import read_po

from upcard.publish.render.messages import messages
from upcard.publish.render.text import LOCALES, translations
from upcard.support.languages import ENGLISH, LANGUAGES

pytestmark = pytest.mark.parametrize(
    "language", [each for each in LANGUAGES if each != ENGLISH], ids=lambda each: each.code
)


def test_every_message_is_translated(language):
    assert {text: file for text, file in messages() if text not in translations(language)} == {}


def test_a_translation_keeps_its_placeholders(language):
    for english, text in translations(language).items():
        places = set(re.findall(r"%\((\w+)\)s", english))
        assert set(re.findall(r"%\((\w+)\)s", text)) == places, english
        if places or "%%" in english:
            assert "%" not in re.sub(r"%\(\w+\)s|%%", "", text), english


def test_a_message_has_one_translation(language):
    found = defaultdict(dict)
    for path in (LOCALES / language.code).glob("*.po"):
        with path.open("rb") as file:
            for entry in read_po(file):
                found[entry.id][entry.string] = path.name
    assert {english: texts for english, texts in found.items() if english and len(texts) > 1} == {}
