#!/usr/bin/python3
"""Makes docs/pictures/web.svg: the sticker preset, as an animated SVG."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BRAZIER = os.environ.get("BRAZIER", str(ROOT / "build" / "brazier"))


def main() -> None:
    picture = ROOT / "docs" / "pictures" / "web.svg"
    subprocess.run([BRAZIER, "render", "sticker", "--size", "320x320", "--set", "vector.tolerance=0.5", "--quiet",
                    "-o", picture],
                   check=True)


if __name__ == "__main__":
    main()
