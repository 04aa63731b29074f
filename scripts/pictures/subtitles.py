#!/usr/bin/python3
"""Makes docs/pictures/subtitles.png: three lines set alight by `brazier subs`, as libass shows them."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
BRAZIER = os.environ.get("BRAZIER", str(ROOT / "build" / "brazier"))
sys.path.append(str(ROOT / "tests" / "cli"))
from libass import Player, dialogue, script, style  # noqa: E402

WIDTH, HEIGHT = 900, 170
NIGHT, DAY = (20, 22, 34), (222, 230, 240)
SUNG = r"{\k30}Ev{\k30}ery {\k50}word {\kf90}whispered {\k40}turns {\k30}to {\k90}flame"


def row(text: str, milliseconds: int, background: tuple[int, int, int], *options: str) -> NDArray[np.uint8]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "song.ass")
        path.write_text(script(WIDTH, HEIGHT, [style("Default", 48)], [dialogue(0, 4, text)]), encoding="utf-8")
        subprocess.run([BRAZIER, "subs", path, "-o", path, "--quiet", *options], check=True)
        picture: NDArray[np.uint8] = Player(path, WIDTH, HEIGHT).picture(milliseconds, background)
        return picture


def main() -> None:
    rows = [row(SUNG, 1877, NIGHT), row(SUNG, 3378, DAY),
            row("青い炎 burns all along", 2002, NIGHT, "--palette", "blue")]
    Image.fromarray(np.vstack(rows)).save(ROOT / "docs" / "pictures" / "subtitles.png", optimize=True)


if __name__ == "__main__":
    main()
