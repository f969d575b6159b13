"""What a game is: cards, rules and what they mean, charts and counting systems."""
