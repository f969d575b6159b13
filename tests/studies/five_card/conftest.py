import pytest

from upcard.studies.five_card.study import study


@pytest.fixture(scope="session")
def table():
    """Reads a table of the study, by its name less `five_card_`."""
    models = study()
    return lambda name: models.frame(f"select * from five_card_{name}")
