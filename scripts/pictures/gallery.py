"""Makes docs/gallery.md, and a moving picture of each preset and of each example scene."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"
BRAZIER = os.environ["BRAZIER"]

INTRODUCTION = """# Gallery

Every preset, shown on a dark background and compressed for this page. Most have a clear background of their own.
`brazier presets NAME > mine.toml` gives one to [edit](recipes.md), and most burn your own [text or picture](fuel.md).
`scripts/docs` makes this page.
"""

GROUPS = ["Realistic", "Stylised", "Cartoon and vector", "Pixel art", "Titles and transitions", "The classics"]
SCENES = DOCS.parent / "examples" / "scenes"


def brazier(*arguments: str) -> str:
    return subprocess.run([BRAZIER, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


def size_of(toml: str) -> tuple[int, int]:
    width, height = tomllib.loads(toml).get("size", [256, 256])
    return width, height


def render(recipe: str, toml: str) -> None:
    width, height = size_of(toml)
    if height <= 64:
        # A browser would blur pixel art that it enlarged, and so would lossy WebP.
        scale = 256 // height if height > 32 else 6
        settings = [f"size=[{scale * width}, {scale * height}]", f"cell={scale}"]
    else:
        # Those made for video are full of fine detail, which is what takes the bytes.
        most_rows = 144 if tomllib.loads(toml).get("engine") == "heat" else 256
        share = min(1, (320 if width > 800 else 384) / width, most_rows / height)
        settings = [f"size=[{round(width * share)}, {round(height * share)}]", "video.quality=58"]
        if tomllib.loads(toml).get("duration", 2) >= 1:
            settings.append("fps=20")
    # Smoke is dark, and needs a lighter night behind it.
    background = "#283040" if "smoke" in toml and "volume" in toml else "#0d0c10"
    brazier("render", recipe, "--background", background, "--quiet", *(f"--set={one}" for one in settings),
            "--set=repeat=true", "-o", str(DOCS / "pictures" / f"{Path(recipe).stem}.webp"))


def main() -> None:
    """Names as arguments remake only those pictures."""
    rows: dict[str, list[str]] = {group: [] for group in GROUPS}
    recipes = {str(path): path.read_text() for path in SCENES.glob("*.toml")}
    for line in brazier("presets").splitlines():
        name, description = line.split(maxsplit=1)
        toml = recipes[name] = brazier("presets", name)
        width, height = size_of(toml)
        rows[toml.splitlines()[1].removeprefix("# Group: ")].append(
            f"| ![{name}](pictures/{name}.webp) | **{name}**, {width}x{height}<br>"
            f"{description}.<br>`brazier render {name} -o {name}.webp` |\n")
    for recipe, toml in recipes.items():
        if len(sys.argv) == 1 or Path(recipe).stem in sys.argv[1:]:
            render(recipe, toml)
    sections = [f"\n## {group}\n\n| | |\n|---|---|\n{''.join(rows[group])}" for group in GROUPS]
    (DOCS / "gallery.md").write_text(INTRODUCTION + "".join(sections))


if __name__ == "__main__":
    main()
