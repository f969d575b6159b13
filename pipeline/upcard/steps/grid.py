"""Every game of the grid, and what each rule is worth across it."""

from collections.abc import Iterator

import pyarrow as pa

from upcard.build.step import Step, Tables
from upcard.config import Config
from upcard.exact.grid import solve_grid
from upcard.grid import Grid
from upcard.models import Models


def steps(config: Config) -> Iterator[Step]:
    if grid := config.grid:
        yield Step("grid", "Solving the grid", (grid,), lambda _: _solve(grid))


def _solve(grid: Grid) -> Iterator[Tables]:
    games = []
    for batch in solve_grid(grid.games(), ("games", "charts")):
        games.append(batch["games"])
        yield batch
    changes = [
        {"rule": rule, "token": token, "base_token": grid.base_token(rule)}
        for rule, tokens in grid.axes.items()
        for token in tokens
        if rule != "decks" and token != grid.base_token(rule)
    ]
    if changes:
        models = Models(
            {"grid_games": pa.concat_tables(games), "rule_changes": pa.Table.from_pylist(changes)}
        )
        yield {name: models.table(name) for name in ("rule_effects", "rule_interactions")}
