import pytest

from upcard.studies.thorp.book import BOOK_GAME
from upcard.studies.thorp.study import study


@pytest.fixture(scope="session")
def table():
    """Reads a table of the book's game, by its name less `thorp_`."""
    models = study([BOOK_GAME])
    return lambda name: models.frame(f"select * from thorp_{name}")
