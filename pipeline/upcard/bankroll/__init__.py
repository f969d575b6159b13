"""How much to bet, and what it will cost: Kelly stakes, ruin, bet ramps and progressions."""
