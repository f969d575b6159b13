"""The tables of the appendix to Thorp's Beat the Dealer, for any game."""
