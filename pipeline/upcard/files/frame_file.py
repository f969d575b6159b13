"""Writing a stream of frames as one Parquet or CSV file."""

from collections.abc import Iterable, Mapping
from itertools import chain
from pathlib import Path

import polars as pl

from upcard.support.atomic import replacing
from upcard.support.display import spreadsheet_safe
from upcard.support.errors import UpcardError, quoted

SUFFIXES = (".parquet", ".csv")


def check_writable(path: Path, schema: Mapping[str, pl.DataType]) -> None:
    """Refuse a format that is unknown, or that cannot hold these columns."""
    if path.suffix.lower() not in SUFFIXES:
        raise UpcardError(f"Cannot tell a format from the name {path}. End it in .parquet or .csv.")
    for name, dtype in schema.items():
        if _is_csv(path) and (dtype.is_nested() or dtype in (pl.Binary, pl.Duration)):
            raise UpcardError(
                f"CSV cannot hold the column {quoted(name)}, of type {dtype}. Write .parquet."
            )


def write_frames(path: Path, frames: Iterable[pl.DataFrame], metadata: dict[str, str]) -> None:
    """Write one or more frames of one schema, wholly or not at all. CSV has no `metadata`."""
    with replacing(path) as scratch:
        if _is_csv(path):
            with scratch.open("wb") as file:
                for position, frame in enumerate(frames):
                    file.write(_csv(frame, with_header=position == 0).encode())
        else:
            _write_parquet(scratch, frames, metadata)


def _is_csv(path: Path) -> bool:
    return path.suffix.lower() == ".csv"


def _csv(frame: pl.DataFrame, with_header: bool) -> str:
    header = pl.DataFrame([list(map(spreadsheet_safe, frame.columns))], orient="row")
    rows = frame.with_columns(
        pl.Series(column.name, map(spreadsheet_safe, column), pl.String)
        for column in frame
        if column.dtype in (pl.String, pl.Categorical, pl.Enum)
    )
    parts = (header, rows) if with_header else (rows,)
    return "".join(part.write_csv(include_header=False) for part in parts)


def _write_parquet(path: Path, frames: Iterable[pl.DataFrame], metadata: dict[str, str]) -> None:
    import pyarrow.parquet as pq

    tables = (frame.to_arrow() for frame in frames)
    first = next(tables)
    with pq.ParquetWriter(path, first.schema.with_metadata(metadata), compression="zstd") as writer:
        for table in chain([first], tables):
            writer.write_table(table)
