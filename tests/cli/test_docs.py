"""The manual keeps up with the program."""
import re
import subprocess
import sys

import pytest

from program import ROOT, presets, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_key_reference_is_current():
    page = subprocess.run([sys.executable, ROOT / "scripts/lib/keys_page.py"], input=run("keys").stdout,
                          capture_output=True, text=True, check=True).stdout
    assert (ROOT / "docs/keys.md").read_text() == page, "run scripts/docs"


def test_the_gallery_shows_every_preset_in_under_12_megabytes():
    assert sorted(re.findall(r"pictures/([\w-]+)\.webp", (ROOT / "docs/gallery.md").read_text())) == presets()
    assert sum(picture.stat().st_size for picture in (ROOT / "docs/pictures").iterdir()) < 12e6


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_links_lead_somewhere():
    for page in [*PAGES, ROOT / "CHANGELOG.md"]:
        for link, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text()):
            target = page.parent / link if link else page
            assert target.exists() and (not anchor or anchor in anchors_of(target)), f"{page.name}: {link}#{anchor}"


@pytest.mark.parametrize("preset", ["candle", "reveal"])
def test_a_preset_with_layers_makes_vector_shapes_with_no_warning(preset):
    assert "warning" not in run("render", preset, "--size", 32, "--fps", 5, "-o", "f.svg").stderr


def test_the_keys_that_pages_set_exist():
    keys = set(re.findall(r"^(\S+) = ", run("keys").stdout, re.MULTILINE))
    for page in PAGES:
        named = re.findall(r"--set ['\"]?(?:layer\.\w+\.)?(?:animate\.)?([a-z_.]+)=", page.read_text())
        assert set(named) <= keys, page.name
