"""A counter's card: one printable page with the chart, the indices, the tags and the bets."""
