"""All that a rule string says: its rules, its penetration, and what its author should be told."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from upcard.game.notation import NATURAL_PAYS, RATIO, Notation, Settings, typed
from upcard.game.page_words import page_phrases, with_odds_as_ratios
from upcard.game.phrases import PLAIN_WORDS, Phrase, phrases_in
from upcard.game.surveys import SURVEY_CODES, as_surveys_mean, doubts_of_layout
from upcard.support.errors import UpcardError, quoted
from upcard.support.notes import note

#: The payouts that need no label. Any other ratio is more likely a spread, limits or a depth.
LEAST_BARE_PAYOUT, MOST_BARE_PAYOUT = 1, 3
#: The survey codes that `games.toml` could hold before version 4.
_EARLY_CODES = re.compile(r"nrs|rs\d|nme?|pv", re.IGNORECASE)


class Reading(NamedTuple):
    #: The fields of `Rules` that it sets.
    settings: Settings
    penetrations: list[str]
    notes: list[str]
    #: Whether it says that nobody may join in mid-shoe.
    bars_entry: bool

    def give_notes(self, *, deals: bool) -> None:
        """A penetration is ignored by all but that which `deals`."""
        ignored = [
            f"The penetration {depth} was ignored, since these figures are for a fresh shoe."
            " Only edge, simulate, the counting commands and a games.toml of version 4 deal to a"
            " cut card."
            for depth in self.penetrations
            if not deals
        ]
        for message in self.notes + ignored:
            note(message)


def read_rule_string(text: str, notation: Notation, *, literally: bool = False) -> Reading:
    """Text that is all tokens is read as such. Only other text is searched for phrases.

    `literally` takes each token at its word, as a `games.toml` before version 4 means it: nothing
    is refused for being in doubt, and a survey's codes do not change what the others mean.
    """
    text = typed(text)
    said = _phrases(text, notation)
    codes = [phrase.pattern for phrase in said if phrase.is_survey_code]
    literally = literally and all(map(_EARLY_CODES.fullmatch, codes))
    words = [word for phrase in said for word in notation.words(phrase.tokens)]
    depths = _depths_in_decks(words, notation)
    words = [word for word in words if word not in depths]
    notes = [phrase.note for phrase in said if phrase.note]
    if not literally:
        _check_ratios(words, notation)
        if codes:
            words, remarks = as_surveys_mean(words, said, notation)
        else:
            remarks = doubts_of_layout(text, words, notation)
        notes += remarks
        _check_needs(words, notation)
    depths += [phrase.penetration for phrase in said if phrase.penetration]
    return Reading(notation.settings(words), depths, notes, any(each.bars_entry for each in said))


def labelled(token: str) -> str:
    """A token as it must be written to stand alone: `3:2`, but `BJ=1:2`."""
    return NATURAL_PAYS.format(token) if _is_doubtful(token) else token


def _phrases(text: str, notation: Notation) -> list[Phrase]:
    words = notation.words(text)
    if all(map(notation.knows, words)):
        return [Phrase(word, word) for word in words]
    known = (*PLAIN_WORDS, *SURVEY_CODES, *page_phrases(text, notation))
    return phrases_in(with_odds_as_ratios(text), known, notation)


def _ratio(word: str) -> tuple[Fraction, Fraction] | None:
    found = re.fullmatch(RATIO, word, re.IGNORECASE)
    return (Fraction(found[1]), Fraction(found[2])) if found else None


def _depths_in_decks(words: list[str], notation: Notation) -> list[str]:
    """The fractions below 1 that are out of the game's decks, such as `4.5/6`."""
    ratios = {word: ratio for word in words if "/" in word and (ratio := _ratio(word))}
    wholes = {word: whole for word, (part, whole) in ratios.items() if part < whole}
    if not wholes:
        return []
    decks = notation.rule_of("1D")
    settings = notation.settings([word for word in words if word not in wholes])
    return [word for word in wholes if wholes[word] == settings.get(decks.name, decks.default)]


@lru_cache(maxsize=1024)
def _is_doubtful(word: str) -> bool:
    wins, stake = _ratio(word) or (1, 1)
    return not LEAST_BARE_PAYOUT * stake <= wins <= MOST_BARE_PAYOUT * stake


def _check_ratios(words: list[str], notation: Notation) -> None:
    """Refuse a bare ratio that is an odd payout, unless a label or the canonical form says so."""
    for word in filter(_is_doubtful, words):
        outright = NATURAL_PAYS.format(word)
        if outright not in words and not _is_canonical_up_to(word, words, notation):
            raise UpcardError(
                f"{quoted(word)} could be a bet spread, a table's limits, a penetration or a"
                " payout. Leave out a spread or limits. Write a penetration as 75% or"
                " 'penetration 3/4'. Write a payout with the win first, as in 3:2, or as"
                f" {quoted(outright)} if a natural pays just that."
            )


def _is_canonical_up_to(payout: str, words: list[str], notation: Notation) -> bool:
    """Whether the words open with every rule of plain blackjack, just as a game's key has them."""
    always = [rule for rule in notation.rules if not rule.is_optional]
    opening = [word.upper() for word in words[: len(always)]]
    if len(opening) < len(always) or opening[-1] != payout:
        return False
    settings = {rule.name: rule.default for rule in notation.rules} | notation.settings(opening)
    return opening == [text for _, _, text in notation.choices(settings)]


def _check_needs(words: list[str], notation: Notation) -> None:
    settings = notation.settings(words)
    for word in words:
        needed = "" if notation.preset(word) else notation.read(word)[0].needs
        if needed and notation.rule_of(needed).name not in settings:
            meaning = notation.read(needed)[0].words.lower()
            raise UpcardError(
                f"{word.upper()} does nothing unless {meaning}. Add {needed} if so, or leave"
                f" {word.upper()} out."
            )
