"""The simulator's compiled code: shuffle, deal, play and settle.

It knows the order of a round. Whatever a rule or a strategy decides, it looks up in tables.
Indices are unsigned, so that none is checked for counting from the end.
"""
