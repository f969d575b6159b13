"""The payoffs stage: the whole distribution of a round, where the other stages give its mean."""
