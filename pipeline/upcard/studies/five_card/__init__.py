"""The five-card game, solved by the method of the paper that describes it."""
