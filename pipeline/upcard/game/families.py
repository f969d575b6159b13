"""The kinds of game that casinos name."""

from upcard.game.rules import Rules


def family_of(rules: Rules) -> str:
    return "other" if rules.is_variant else "blackjack"
