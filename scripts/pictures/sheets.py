#!/usr/bin/python3
"""Makes docs/pictures/sheets.png: one torch as three kinds of sprite sheet."""

import os
import subprocess
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
BRAZIER = os.environ.get("BRAZIER", str(ROOT / "build" / "brazier"))
GAP = 12


def sheet(pixels: str) -> Image.Image:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "torch.sheet.png")
        subprocess.run([BRAZIER, "render", "torch", "--size", "64x128", "--fps", "8", "--duration", "1", "--quiet",
                        "--set", f"sheet.pixels={pixels}", "-o", str(path)], check=True)
        return Image.open(path).convert("RGBA")


def main() -> None:
    sheets = [sheet(pixels) for pixels in ("straight", "additive", "heat")]
    width, height = sheets[0].size
    picture = Image.new("RGBA", (3 * width + 4 * GAP, height + 2 * GAP), "#3b4252")
    for i, each in enumerate(sheets):
        picture.alpha_composite(each, (GAP + i * (width + GAP), GAP))
    picture.convert("RGB").save(ROOT / "docs" / "pictures" / "sheets.png", optimize=True)


if __name__ == "__main__":
    main()
