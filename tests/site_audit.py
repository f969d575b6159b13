"""The accessibility faults of a page in the browser: axe-core's, and those that it misses."""

from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT

PHONE = {"width": 360, "height": 740}
_SCRIPTS = Path(__file__).parent / "publish" / "site"
_AUDIT, _AXE = ((_SCRIPTS / name).read_text(encoding="utf-8") for name in ("audit.js", "axe.js"))


def faults_of(page, with_axe=True):
    """In words. It unfolds all that is folded."""
    faults = page.evaluate(_AUDIT)
    if with_axe:
        page.evaluate(AXE_SCRIPT)
        faults += page.evaluate(_AXE)
    return faults
