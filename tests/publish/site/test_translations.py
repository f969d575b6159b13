import re
from collections import defaultdict

import pytest
from babel.messages.pofile import read_po

from upcard.publish.glossary import topics
from upcard.publish.render.messages import messages
from upcard.publish.render.text import LOCALES, translations
from upcard.support.languages import ENGLISH, LANGUAGES

pytestmark = pytest.mark.parametrize(
    "language", [each for each in LANGUAGES if each != ENGLISH], ids=lambda each: each.code
)

#: The catalogues that are held to the glossary.
HELD = "learn.po"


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


def strays(language, texts):
    """Where these translations, by their English, have another word than the glossary's."""
    for term in (term for topic in topics() for term in topic.terms):
        name = term.name[language.code]
        for english, text in texts.items():
            is_the_term = english.lower() == term.name[ENGLISH.code].lower()
            has_rival = any(word in text for word in term.rivals.get(language.code, ()))
            if has_rival or (is_the_term and name not in text):
                yield f"{text} should say {name}"


def test_translations_use_the_glossarys_terms(language):
    texts = {term.anchor: term.meaning[language.code] for each in topics() for term in each.terms}
    for path in (LOCALES / language.code).glob(HELD):
        with path.open("rb") as file:
            texts |= {entry.id: entry.string for entry in read_po(file)}
    assert "Glossary" in texts
    assert list(strays(language, texts)) == []


def test_another_word_for_a_term_is_noticed(language):
    texts = {"Dealer hits soft 17": "庄家软17点拿牌", "Shoe": "牌盒", "Stand": "停止要牌"}
    assert list(strays(language, texts)) == [
        "牌盒 should say 牌靴",
        "庄家软17点拿牌 should say 要牌",
    ]
