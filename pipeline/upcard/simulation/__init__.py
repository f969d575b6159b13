"""Dealing shuffled shoes card by card. It shares no game logic with the exact engine.

`setup` says what to play. `hands`, `strategy` and `game` turn that into look-up tables, which
`kernels` play from. `shards` cuts a run into pieces, `run` adds them up, and SQL does the rest.
"""
