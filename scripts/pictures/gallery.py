"""Makes docs/gallery.md, and a moving picture of each preset for it."""

import os
import subprocess
import tomllib
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"
BRAZIER = os.environ["BRAZIER"]

INTRODUCTION = """# Gallery

Every preset, shown on a dark background and compressed for this page. Most have a clear background of their own.
`brazier presets NAME > mine.toml` gives one to [edit](recipes.md), and each burns your own [text or picture](fuel.md).
`scripts/docs` makes this page.
"""

SECTIONS = {
    "flow": "Flow",
    "noise": "Noise",
    "metaball": "Metaballs",
    "heat": "The classic heat buffer",
}


def brazier(*arguments: str) -> str:
    return subprocess.run([BRAZIER, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


def render(name: str, is_pixel_art: bool, height: int) -> None:
    # Lossy WebP blurs blocks of colour, and a browser blurs a small picture that it enlarges.
    finish = ["--size", "256x256", "--set", "cell=8"] if is_pixel_art and height < 64 else ["--set", "video.quality=72"]
    brazier("render", name, "--background", "#0d0c10", "--set", "repeat=true", "--quiet", *finish,
            "-o", str(DOCS / "pictures" / f"{name}.webp"))


def main() -> None:
    rows: dict[str, list[str]] = {engine: [] for engine in SECTIONS}
    for line in brazier("presets").splitlines():
        name, description = line.split(maxsplit=1)
        recipe = tomllib.loads(brazier("presets", name))
        width, height = recipe.get("size", [256, 256])
        render(name, recipe.get("paint", {}).get("style") == "pixel", height)
        rows[recipe["engine"]].append(f"| ![{name}](pictures/{name}.webp) | **{name}**, {width}x{height}<br>{description}."
                                      f"<br>`brazier render {name} -o {name}.webp` |\n")
    sections = [f"\n## {title}\n\n| | |\n|---|---|\n{''.join(rows[engine])}" for engine, title in SECTIONS.items()]
    (DOCS / "gallery.md").write_text(INTRODUCTION + "".join(sections))


if __name__ == "__main__":
    main()
