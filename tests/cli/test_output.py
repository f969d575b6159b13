import pytest


@pytest.mark.parametrize("output_format", ["table", "csv", "json"])
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_full_disk_behind_standard_output_is_one_message(
    cramped, tmp_path, monkeypatch, unbuffered, output_format
):
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    with (tmp_path / "printed").open("w") as file:
        assert "too large" in cramped(10, "rules", "--format", output_format, stdout=file)


def test_an_option_that_is_overridden_gets_a_note(command):
    done = command("hand", "1D", "--cards", "T,6", "--up", "T", "--seen", "5", "--seen=K")
    assert (done.status, done.err) == (0, "Note: --seen was given 2 times. Only the last counts.\n")
