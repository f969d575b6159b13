"""Writing a simulation's tables as a build does, so that `upcard query` reads them."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from upcard.support.atomic import replacing
from upcard.support.errors import UpcardError
from upcard.tables.output import DATABASE, MANIFEST
from upcard.tables.writing import write_database, write_table


def check_folder(folder: Path) -> None:
    """Refuse a folder that could not take the results, or would lose other work by them."""
    nearest = next(place for place in (folder, *folder.absolute().parents) if place.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise UpcardError(f"{nearest} is not a folder that can be written in. Choose another.")
    is_simulation = (folder / "data" / "simulations.parquet").exists()
    if (folder / "data" / MANIFEST).exists() or (
        (folder / DATABASE).exists() and not is_simulation
    ):
        raise UpcardError(
            f"{folder} holds a build, whose tables this would replace. Choose another folder."
        )


def write_tables(tables: Mapping[str, pl.DataFrame], key: str, folder: Path) -> None:
    """Write `data/<table>.parquet` and the database."""
    check_folder(folder)
    with TemporaryDirectory() as temporary:
        scratch, files = Path(temporary), {}
        for name, table in tables.items():
            (scratch / name).mkdir()
            table.write_parquet(scratch / f"{name}.parquet")
            write_table(name, [scratch / f"{name}.parquet"], scratch / name)
            files[name] = scratch / name / "data" / f"{name}.parquet"
        write_database(files, key, scratch)
        places = {Path("data", file.name): file for file in scratch.glob("**/data/*.parquet")}
        for place, file in {**places, Path(DATABASE): scratch / DATABASE}.items():
            with replacing(folder / place) as partial:
                shutil.copyfile(file, partial)
