"""A whole build. All work happens in the cache, and is published only once all of it is good."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from inspect import getsource
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from upcard.publish.cache import Cache, files_in, fill, is_whole
from upcard.publish.config import Config
from upcard.publish.crew import Crew, Job
from upcard.publish.step import Step
from upcard.support import fingerprints
from upcard.support.discovery import modules_of
from upcard.support.errors import UpcardError
from upcard.support.fingerprints import fingerprint, of_folder, of_layers
from upcard.support.notes import note
from upcard.support.progress import Advance, progress
from upcard.support.resources import SQL, TEMPLATES
from upcard.warehouse.catalog import CatalogTable, catalog
from upcard.warehouse.output import DATABASE, publish, unpublish

CACHE = ".upcard-cache"
#: The layers that steps stand on.
LAYERS = (
    *("support", "game", "engine", "warehouse", "readers", "exact", "simulation"),
    *("counting", "side_bets", "risk", "planning", "ceiling", "studies"),
)
#: The first process starts on the first of these, and the second on the last. So the two seldom
#: compile the same kernel or seek the same chart. Any other subject comes in the middle.
FIRST_SUBJECTS = "games", "par", "simulation", "grid"
LAST_SUBJECTS = "planner", "counting", "bankroll", "five_card", "side_bets"
#: Roughly the share of a build's time that each stage takes.
STEPS, TABLES, JOINS, LOADING, ASSETS, PAGES = 0.79, 0.03, 0.01, 0.04, 0.04, 0.09
#: Rough rates, by which the stages' work is shared out.
BYTES_SORTED_A_SECOND, SECONDS_A_PAGE = 1e6, 0.5


def build(config: Config, output: Path) -> int:
    """Bring `output` up to date. Gives the number of files changed."""
    if not (config.games or config.every_grid or config.reports or config.side_bets):
        raise UpcardError("There is nothing to build. Add a [[game]] with a title and rules.")
    with _locked(output) as cache:
        folders = map(of_folder, (TEMPLATES, config.templates))
        whole = fingerprint(config, fingerprints.libraries(), fingerprints.code(), *folders)
        # With nothing changed, the last list of work stands, and no heavy library is imported.
        if not cache.recall(whole):
            with progress("Building", 1) as advance, Crew() as crew:
                _Stages(config, cache, crew, advance).run()
            cache.remember(whole)
        changed = publish(_files(cache, config), output, cache.root / "staging")
        cache.prune()
    return changed


def clean(output: Path, keep: tuple[str, ...] = ()) -> int:
    """Remove the cache and the published files, except in the folders `keep`."""
    if not output.exists():
        return 0
    with _locked(output) as cache:
        cache.prune()
        return unpublish(output, keep)


@contextmanager
def _locked(output: Path) -> Iterator[Cache]:
    if output.exists() and not output.is_dir():
        raise UpcardError(f"{output} is a file. Give --output a folder.")
    cache = Cache(output.resolve() / CACHE)
    cache.root.mkdir(parents=True, exist_ok=True)
    lock = FileLock(cache.root / "lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        note(f"Waiting for another build of {output} to finish.")
        lock.acquire()
    try:
        yield cache
    finally:
        lock.release()


def _files(cache: Cache, config: Config) -> dict[str, Path]:
    """Every file to publish, by its path within the output."""
    files = {
        name: path
        for entry in cache.used
        for name, path in files_in(cache.root / entry).items()
        if not name.startswith("tables/")
    }
    # A site that offers the data for download must stand alone.
    downloads = [name for name in files if name.startswith("data/") and config.offers_data]
    return files | {f"site/{name}": files[name] for name in downloads}


def _place(subject: str) -> int:
    order = *FIRST_SUBJECTS, "", *LAST_SUBJECTS
    return order.index(subject if subject in order else "")


class _Work(NamedTuple):
    """What fills one folder of the cache."""

    name: str
    fingerprint: str
    label: str
    seconds: float
    make: Callable[[Path], None]


class _Stages(NamedTuple):
    config: Config
    cache: Cache
    crew: Crew
    advance: Advance

    def run(self) -> None:
        self._render(self._database(self._with_joined(self._tables(self._steps()))))

    def _do(self, share: float, works: Sequence[_Work]) -> list[Path]:
        with self._doing(share, works) as folders:
            return folders

    @contextmanager
    def _doing(self, share: float, works: Sequence[_Work]) -> Iterator[list[Path]]:
        """Each one's folder, which is filled by the end of the block.

        Those that are not yet filled make up this share of the progress.
        """
        folders = [self.cache.use(work.name, work.fingerprint) for work in works]
        jobs = [
            Job(work.label, work.seconds, partial(fill, folder, work.make))
            for work, folder in zip(works, folders, strict=True)
            if not is_whole(folder)
        ]
        seconds = sum(job.seconds for job in jobs)

        def done(job: Job) -> None:
            self.advance(share * job.seconds / seconds, job.label)

        with self.crew.doing(jobs, done):
            yield folders
        if not jobs:
            self.advance(share)

    def _steps(self) -> list[Path]:
        sql = *map(of_folder, (SQL / "models", SQL / "catalog")), (SQL / "macros.sql").read_bytes()
        beneath = of_layers(*LAYERS), getsource(Step), sql, fingerprints.libraries()
        subjects = modules_of("upcard.publish.subjects", having="steps")
        subjects.sort(key=lambda subject: _place(subject.__name__.rpartition(".")[2]))
        works = {}
        for subject in subjects:
            for step in subject.steps(self.config):
                key = fingerprint(step.run.args, getsource(subject), beneath)
                works[step.name] = _Work(step.name, key, step.label, step.seconds, step.write)
        return self._do(STEPS, [*works.values()])

    def _tables(self, steps: list[Path]) -> dict[str, Path]:
        from upcard.warehouse.writing import write_table

        parts = defaultdict(list)
        for folder in sorted(steps):
            for name, path in files_in(folder / "tables").items():
                parts[name.partition("/")[0]].append(path)

        def sorting(name: str) -> _Work:
            sources = [path.relative_to(self.cache.root).as_posix() for path in parts[name]]
            key = fingerprint(sources, catalog().get(name), of_layers("warehouse"))
            seconds = sum(path.stat().st_size for path in parts[name]) / BYTES_SORTED_A_SECOND
            make = partial(write_table, name, parts[name])
            return _Work(f"table-{name}", key, f"Sorting {name}", seconds, make)

        return self._written(TABLES, {name: sorting(name) for name in sorted(parts)})

    def _with_joined(self, tables: dict[str, Path]) -> dict[str, Path]:
        from upcard.warehouse.writing import write_joined

        def joining(table: CatalogTable) -> _Work:
            left, right = (tables[name] for name in table.joins)
            key = fingerprint(table, [path.parents[1].name for path in (left, right)])
            make = partial(write_joined, table.name, left, right)
            return _Work(f"table-{table.name}", key, f"Joining {table.name}", 1, make)

        joined = (it for it in catalog().values() if it.joins and tables.keys() >= {*it.joins})
        return tables | self._written(JOINS, {table.name: joining(table) for table in joined})

    def _written(self, share: float, works: dict[str, _Work]) -> dict[str, Path]:
        """The file of each table."""
        folders = zip(works, self._do(share, [*works.values()]), strict=True)
        return {name: folder / "data" / f"{name}.parquet" for name, folder in folders}

    def _database(self, tables: dict[str, Path]) -> Path:
        from upcard.warehouse.writing import write_database

        key = fingerprint([path.parents[1].name for path in tables.values()], of_folder(SQL))
        make = partial(write_database, tables, key)
        loading = _Work("database", key, "Loading and checking the database", 1, make)
        return self._do(LOADING, [loading])[0] / DATABASE

    def _render(self, database: Path) -> None:
        with self._doing(ASSETS, self._assets(database)):
            pages = self._pages(database)
        self._do(PAGES, pages)

    def _assets(self, database: Path) -> list[_Work]:
        from upcard.publish.downloads import write_downloads
        from upcard.publish.render.assets import write_assets

        config, own = self.config, self.config.templates
        source = fingerprints.code(), fingerprints.libraries(), database.parent.name
        offered = config.title, config.url, config.offers_data, config.console
        styles = of_folder(TEMPLATES / "static"), of_folder(own / "static" if own else None)
        assets = fingerprint(source, config, styles, (TEMPLATES / "raw.md").read_bytes())
        pack = partial(write_downloads, config, database)
        write = partial(write_assets, config, database)
        return [
            _Work("downloads", fingerprint(source, offered), "Packing the data", 1, pack),
            _Work("assets", assets, "Writing the site's styles and scripts", 3, write),
        ]

    def _pages(self, database: Path) -> list[_Work]:
        from upcard.publish.render.site import Site

        site, pages = Site.and_pages(self.config, database)
        code, works = (fingerprints.code(), fingerprints.libraries()), []
        for page, inputs in zip(pages, site.inputs(pages), strict=True):
            key, make = fingerprint(code, inputs), partial(site.write_page, page)
            works.append(_Work("page", key, f"Rendering {page.path}", SECONDS_A_PAGE, make))
        if self.config.url:
            key = fingerprint(code, site, (TEMPLATES / "sitemap.xml").read_bytes())
            works.append(_Work("sitemap", key, "Writing the sitemap", 0.01, site.write_sitemap))
        return works
