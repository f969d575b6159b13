"""Where work is kept between runs."""

import os
import sys
from pathlib import Path


def cache_folder(chosen: Path | str | None = None) -> Path | None:
    """The folder chosen, else `UPCARD_CACHE_DIR`, else the platform's; None with no home."""
    try:
        if named := chosen or os.environ.get("UPCARD_CACHE_DIR"):
            return Path(named).expanduser()
        variable = "LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME"
        if Path(base := os.environ.get(variable, "")).is_absolute():
            return Path(base) / "upcard"
        return Path.home() / ("Library/Caches" if sys.platform == "darwin" else ".cache") / "upcard"
    except RuntimeError:
        return None
