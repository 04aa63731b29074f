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


def render(name: str, engine: str, width: int, height: int) -> None:
    if height < 64:
        # A browser would blur pixel art that it enlarged, and so would lossy WebP.
        settings = [f"size=[{6 * width}, {6 * height}]", "cell=6"]
    else:
        scale = min(1, 384 / width, (144 if engine == "heat" else 256) / height)
        settings = [f"size=[{round(width * scale)}, {round(height * scale)}]", "video.quality=66"]
    brazier("render", name, "--background", "#0d0c10", "--quiet", "-o", str(DOCS / "pictures" / f"{name}.webp"),
            *(f"--set={setting}" for setting in [*settings, "repeat=true"]))


def main() -> None:
    rows: dict[str, list[str]] = {engine: [] for engine in SECTIONS}
    for line in brazier("presets").splitlines():
        name, description = line.split(maxsplit=1)
        recipe = tomllib.loads(brazier("presets", name))
        width, height = recipe.get("size", [256, 256])
        render(name, recipe["engine"], width, height)
        rows[recipe["engine"]].append(f"| ![{name}](pictures/{name}.webp) | **{name}**, {width}x{height}<br>"
                                      f"{description}.<br>`brazier render {name} -o {name}.webp` |\n")
    sections = [f"\n## {title}\n\n| | |\n|---|---|\n{''.join(rows[engine])}" for engine, title in SECTIONS.items()]
    (DOCS / "gallery.md").write_text(INTRODUCTION + "".join(sections))


if __name__ == "__main__":
    main()
