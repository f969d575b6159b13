"""A step: one piece of computing, whose results are kept as Parquet."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Self

from upcard.game.rules import Rules
from upcard.publish.config import file_name
from upcard.support.errors import BuildError
from upcard.warehouse.catalog import raw_catalog
from upcard.warehouse.models import Frame, Tables

Run = Callable[..., Tables | Iterable[Tables]]


@dataclass(frozen=True)
class Step:
    #: Fit for a file name. Steps of one name are the same step, and run once.
    name: str
    #: What the progress line says.
    label: str
    #: Given a `SaveRaw` too, it gives rows of catalogued tables, at once or in batches. Many steps
    #: may add to one table. The `repr` of its arguments must say all that the result depends on.
    run: partial[Any]
    #: Roughly how long it takes.
    seconds: float = 0.6

    @classmethod
    def of_game(cls, kind: str, doing: str, run: Run, rules: Rules, *more: object) -> Self:
        """The step that calls `run` with a game and any further arguments."""
        return cls(f"{kind}{file_name(rules)}", f"{doing} {rules.name}", partial(run, rules, *more))

    def write(self, folder: Path) -> None:
        """Run, leaving `raw/<table>/<step>.parquet` and `tables/<table>/<batch>.parquet`."""

        def save_raw(name: str, frame: Frame, batch: int | None = None) -> Path:
            described = raw_catalog().get(name)
            columns = {*(getattr(frame, "column_names", None) or frame.columns)}
            if not described or columns != {each.name for each in described.columns}:
                raise BuildError(f"The raw table {name} is not as sql/catalog/raw.toml has it.")
            source = self.name if batch is None else f"{self.name}-{batch}"
            return _write(frame, folder / "raw" / name / f"{source}.parquet")

        result = self.run(save_raw)
        for batch, tables in enumerate([result] if isinstance(result, Mapping) else result):
            for name, frame in tables.items():
                _write(frame, folder / "tables" / name / f"{batch}.parquet")


def _write(frame: Frame, path: Path) -> Path:
    import pyarrow as pa
    import pyarrow.parquet as pq

    path.parent.mkdir(parents=True, exist_ok=True)
    table = frame if isinstance(frame, pa.Table) else frame.to_arrow()
    # Doubles seldom repeat, and seeking their repeats takes most of the time.
    repeating: Any = [each.name for each in table.schema if not pa.types.is_floating(each.type)]
    with path.open("wb") as file:
        pq.write_table(table, file, compression="zstd", use_dictionary=repeating)
    return path
