import subprocess
import sys

import pytest

SCRIPT = """
from upcard.support.jit import kernel

@kernel
def add(number):
    return number + 1234567

print(add(1), sum(add.stats.cache_hits.values()))
"""

DAMAGE = {
    "code cut short": ("*.nbc", lambda data: data[:100]),
    "index cut short": ("*.nbi", lambda data: data[:100]),
    "index emptied": ("*.nbi", lambda data: b""),
    "code altered": ("*.nbc", lambda data: data.replace(b"\x87\xd6\x12", b"\x88\xd6\x12")),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_kernel_is_compiled_and_kept_again(tmp_path, monkeypatch, damage):
    def run():
        return subprocess.check_output([sys.executable, tmp_path / "add.py"], text=True).split()

    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "add.py").write_text(SCRIPT)
    run()
    pattern, damaged = DAMAGE[damage]
    [file] = tmp_path.rglob(pattern)
    file.write_bytes(damaged(file.read_bytes()))
    assert [run(), run()] == [["1234568", "0"], ["1234568", "1"]]
