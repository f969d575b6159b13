"""Writing a simulation's tables as a build does, so that `upcard query` reads them."""

from collections.abc import Mapping
from pathlib import Path

import pyarrow as pa

from upcard.support.atomic import obstacle_to, scratch_in
from upcard.support.errors import UpcardError
from upcard.warehouse.output import DATABASE, MANIFEST, check_free, put_in_place


def check_folder(folder: Path) -> None:
    """Refuse a folder that could not take the results, or would lose other work by them."""
    if nearest := obstacle_to(folder):
        raise UpcardError(f"{nearest} is not a folder that can be written in. Choose another.")
    is_simulation = (folder / "data" / "simulations.parquet").exists()
    if (folder / "data" / MANIFEST).exists() or (
        (folder / DATABASE).exists() and not is_simulation
    ):
        raise UpcardError(
            f"{folder} holds a build, whose tables this would replace. Choose another folder."
        )


def write_tables(tables: Mapping[str, pa.Table], key: str, folder: Path) -> None:
    """Write `data/<table>.parquet` and the database."""
    # Most simulations write nothing, and should not wait for these.
    import pyarrow.parquet as pq

    from upcard.warehouse.writing import write_database, write_table

    check_folder(folder)
    with scratch_in(folder.resolve()) as scratch:
        scratch.mkdir()
        files = {}
        for name, table in tables.items():
            (scratch / name).mkdir()
            pq.write_table(table, scratch / f"{name}.parquet")
            write_table(name, [scratch / f"{name}.parquet"], scratch / name)
            files[name] = scratch / name / "data" / f"{name}.parquet"
        write_database(files, key, scratch)
        finished = {f"data/{file.name}": file for file in scratch.glob("**/data/*.parquet")}
        finished[DATABASE] = scratch / DATABASE
        check_free(folder, finished, ours=finished)
        put_in_place(finished, folder)
