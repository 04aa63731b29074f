"""Palette files, as the programs that artists use save them."""
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from program import pictures, refusal, run, sets

COLORS = ["#200000ff", "#ff8000ff", "#ff8000ff", "#123456ff"]
PIXELS = np.array([[[32, 0, 0], [255, 128, 0], [255, 128, 0], [18, 52, 86]]], np.uint8)
TEXTS = {
    "a.gpl": "GIMP Palette\nName: Hot 1\nColumns: 4\n#\n"
             " 32   0   0\t200000\n255 128 0 12\n255 128 0\n18 52 86 Sea blue\n",
    "a.hex": "200000\nff8000\n#FF8000\n123456\n",
    "a.pal": "JASC-PAL\n0100\n4\n32 0 0\n255 128 0\n255 128 0\n18 52 86\n",
    "a.txt": ";paint.net Palette File\n;Description: <p>hot</p>\nFF200000\nFFff8000\nffFF8000\nFF123456\n",
}
HABITS = {
    "clean": lambda text: text,
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "loose": lambda text: "\n" + text.replace("\n", " \t\n\n  ").rstrip(),
    "shouted": str.upper,
}


def read(name, content=None):
    if content is not None:
        Path(name).write_bytes(content.encode())
    return run("palettes", name).stdout.split()


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("name", TEXTS)
def test_text_palettes_however_they_were_saved(name, habit):
    assert read(name, HABITS[habit](TEXTS[name])) == COLORS


@pytest.mark.parametrize("name", TEXTS)
def test_the_contents_decide_the_kind(name):
    assert read("mes couleurs é.pal", TEXTS[name]) == COLORS


@pytest.mark.parametrize("name, text", [
    ("a.gpl", "GIMP Palette\nChannels: RGBA\n1 2 3 64 Name\n"), ("a.pal", "JASC-PAL\n0100\n1\n1 2 3 64\n"),
    ("a.txt", "40010203\n"), ("a.hex", "#01020340\n"), ("a.txt", "#01020340\n"),
])
def test_alpha(name, text):
    assert read(name, text) == ["#01020340"]


def test_paint_net_padding_becomes_one_white():
    assert read("a.txt", TEXTS["a.txt"] + "FFFFFFFF\n" * 92) == [*COLORS, "#ffffffff"]


def test_what_is_printed_reads_back():
    assert read("saved.hex", run("palettes", "fire").stdout) == read("fire")


@pytest.mark.parametrize("side", [1, 8, 32])
@pytest.mark.parametrize("shape", [(1, 4), (4, 1), (2, 2)])
@pytest.mark.parametrize("mode", ["RGB", "P"])
def test_strips_and_grids_of_swatches(side, shape, mode):
    picture = Image.fromarray(PIXELS.reshape(*shape, 3).repeat(side, 0).repeat(side, 1))
    picture.convert(mode, palette=Image.ADAPTIVE).save("a.png")
    assert read("a.png") == COLORS


def test_a_gradient_is_read_along_its_middle():
    ramp = np.tile(np.arange(256, dtype=np.uint8), (20, 1))
    ramp[0] = 7
    Image.fromarray(ramp).save("a.png")
    assert read("a.png") == [f"#{grey:02x}{grey:02x}{grey:02x}ff" for grey in range(256)]
    Image.fromarray(np.random.default_rng(1).integers(0, 255, (40, 50), np.uint8)).save("a.png")
    assert "not a palette" in refusal("palettes", "a.png")


@pytest.mark.parametrize("name, content, message", [
    ("a.gpl", b"GIMP Palette\n\n1 2 3\n1 256 3\n", "a.gpl:4: expected red, green and blue, each from 0 to 255"),
    ("a.gpl", b"GIMP Palette\r\n1 2\r\n", "a.gpl:2: "),
    ("a.gpl", b"GIMP Palette\nName: none\n", "has no colours"),
    ("a.gpl", b"1 2 3\n", 'a.gpl:1: expected "GIMP Palette"'),
    ("a.pal", b"JASC-PAL\n0100\n3\n1 2 3\n", "a.pal:3: expected the number of colours that follow, 1"),
    ("a.pal", b"RIFF\x10\0\0\0PAL data", "binary RIFF palette"),
    ("a.pal", bytes(range(64)) * 12, "raw RGB"),
    ("a.hex", b"ff0000\nff00\n", 'a.hex:2: expected a colour as RRGGBB, such as ff8800, but found "ff00"'),
    ("a.hex", b"ff000080\n", "a.hex:1: expected #RRGGBBAA with its #"),
    ("a.hex", "ff0000\n".encode("utf-16"), "UTF-16"),
    ("a.hex", b"", "has no colours"),
    ("a.hex", b"ff0000\n" * 10000, "limit of 64 KiB"),
], ids=lambda value: value[:20] if isinstance(value, str) else "")
def test_a_broken_palette_names_its_fault(name, content, message):
    Path(name).write_bytes(content)
    assert message in refusal("palettes", name)


@pytest.mark.parametrize("order, listed", [("as-is", "red white navy"), ("reversed", "navy white red"),
                                           ("lightness", "navy red white")])
def test_a_file_paints_as_its_colours_would(order, listed):
    colors = {"red": "#ff0000", "white": "#ffffff", "navy": "#000080"}
    Path("a.hex").write_text("\n".join(colors.values()))
    fire = ["contour", "--size", "32x32", "--frames", "0:1", *sets("paint.style=smooth")]
    expected = pictures(*fire, "--palette", str([colors[name] for name in listed.split()]))
    assert (pictures(*fire, "--palette", "a.hex", "--set", f"paint.order={order}") == expected).all()
