"""Palette files, as the programs that artists use save them."""
import struct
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
    "a.map": "32 0 0 the coldest\n255 128 0\n255 128 0\n18 52 86\n",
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


def test_corels_palette_has_inks():
    text = '"Soot"      0   0   0 100\r\n"Ember 2"  0  90 100  20\r\n\x1a'
    assert read("corel.pal", text) == ["#000000ff", "#cc1400ff"]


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


def hexes(colors):
    return ["#%02x%02x%02xff" % tuple(color) for color in colors]


RAMP = np.array([[20, 0, 0], [90, 0, 0], [160, 30, 0], [220, 90, 0], [255, 170, 30], [255, 250, 200]], np.uint8)


@pytest.mark.parametrize("widths", [[17, 17, 16, 17, 17, 16], [5, 40, 12, 90, 7, 33], [20, 60, 40, 80, 20, 40]])
@pytest.mark.parametrize("scaling", [None, Image.BILINEAR, Image.LANCZOS])
@pytest.mark.parametrize("upright", [False, True])
def test_swatches_may_be_uneven_and_blended(widths, scaling, upright):
    strip = Image.fromarray(RAMP.repeat(widths, 0)[None].repeat(10, 0))
    if scaling is not None:
        strip = strip.resize((strip.width * 19 // 10, 23), scaling)
    (strip.transpose(Image.TRANSPOSE) if upright else strip).save("a.png")
    found = np.array([list(bytes.fromhex(color[1:7])) for color in read("a.png")])
    assert found.shape == RAMP.shape and np.abs(found - RAMP).max() <= (0 if scaling is None else 3)


def test_narrow_swatches_lose_no_colour():
    Image.fromarray(RAMP.repeat([2, 3, 2, 3, 2, 3], 0)[None]).save("a.png")
    assert read("a.png") == hexes(RAMP)
    repeated = RAMP.repeat([1, 3, 1, 4, 3, 1], 0)
    Image.fromarray(repeated[None]).save("a.png")
    assert read("a.png") == hexes(repeated)


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.webp"])
def test_a_scaled_grid_in_any_format(name):
    Image.fromarray(RAMP.reshape(2, 3, 3).repeat(32, 0).repeat(32, 1)).resize((143, 95), Image.BICUBIC).save(
        name, quality=92)
    found = np.array([list(bytes.fromhex(color[1:7])) for color in read(name)])
    assert found.shape == RAMP.shape and np.abs(found - RAMP).max() <= 4


def ase(*colors):
    title = struct.pack(">H", 2) + "a\0".encode("utf-16-be")
    blocks = [(0xC001, title), *((1, title + model + struct.pack(f">{len(values)}fH", *values, 2))
                                 for model, *values in colors), (0xC002, b"")]
    return b"ASEF" + struct.pack(">HHI", 1, 0, len(blocks)) + b"".join(
        struct.pack(">HI", kind, len(block)) + block for kind, block in blocks)


def aco(version, *colors):
    name = struct.pack(">I", 2) + "a\0".encode("utf-16-be") if version == 2 else b""
    return struct.pack(">HH", version, len(colors)) + b"".join(struct.pack(">5H", *color) + name for color in colors)


ACO_COLORS = [(0, *(257 * int(channel) for channel in color), 0) for color in PIXELS[0]]
BINARIES = {
    "a.ase": ase(*((b"RGB ", *(color / 255)) for color in PIXELS[0])),
    "a.aco": aco(1, *ACO_COLORS) + aco(2, *ACO_COLORS),
    "named.aco": aco(2, *ACO_COLORS),
    "a.act": PIXELS.tobytes().ljust(768, b"\xff") + struct.pack(">HH", 4, 0xFFFF),
    "padded.act": PIXELS.tobytes().ljust(768, b"\0"),
    "a.pal": b"RIFF" + struct.pack("<I", 32) + b"PAL data" + struct.pack("<IHH", 20, 0x300, 4) + b"".join(
        color.tobytes() + b"\0" for color in PIXELS[0]),
}


@pytest.mark.parametrize("name", BINARIES)
def test_binary_palettes(name):
    for saved_as in (name, "renamed.data"):
        Path(saved_as).write_bytes(BINARIES[name])
        assert read(saved_as) == COLORS


def test_other_colour_models():
    # CSS Color 4 gives sRGB's red as lab(54.29 80.8 69.89).
    expected = hexes([(255, 0, 0), (0, 102, 204), (51, 51, 51)])
    Path("a.ase").write_bytes(ase((b"LAB ", 0.5429, 80.8, 69.89), (b"CMYK", 1, 0.5, 0, 0.2), (b"Gray", 0.2)))
    Path("a.aco").write_bytes(aco(1, (7, 5429, 8080, 6989, 0), (2, 0, 32768, 65535, 52428), (8, 8000, 0, 0, 0),
                                  (1, 21845, 65535, 65535, 0)))
    assert read("a.ase") == expected and read("a.aco") == [*expected, "#00ff00ff"]


def test_a_vga_palette_has_six_bits():
    Path("a.pal").write_bytes(bytes([0, 21, 63]) * 255 + bytes([63] * 3))
    assert read("a.pal")[-2:] == ["#0055ffff", "#ffffffff"]


def test_a_gimp_gradient():
    colors = read("a.ggr", "GIMP Gradient\nName: Two\n2\n0 0.2 0.6 0 0 0 0 1 0 0 1 0 0\n"
                           "0.6 0.8 1 1 0 0 1 0 0 1 1 0 1 0 0\n")
    assert len(colors) == 256 and colors[::51] == ["#00000000", "#80000080", "#bf0000bf", "#ff0000ff", "#00ff00ff",
                                                   "#0000ffff"]


def test_thousands_of_named_colours():
    colors = [(number % 256, number // 256, 7) for number in range(3000)]
    lines = "".join("%3d %3d %3d\tA colour with quite a long name\n" % color for color in colors)
    assert read("a.gpl", "GIMP Palette\n" + lines) == hexes(colors)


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
    ("a.gpl", b"Name: Hot\n", 'a.gpl:1: expected "GIMP Palette"'),
    ("a.pal", b"JASC-PAL\n0100\n3\n1 2 3\n", "a.pal:3: expected the number of colours that follow, 1"),
    ("a.pal", b"RIFF\x10\0\0\0PAL data", "a.pal is damaged"),
    ("a.pal", bytes(range(3, 64)) * 12, "binary data"),
    ("a.ase", b"ASEF\0\1\0\0\0\0\0\2", "a.ase is damaged"),
    ("a.ase", b"\0\4\0\0\xe0\xa5", "an Aseprite document"),
    ("a.aco", struct.pack(">7H", 1, 1, 3, 0, 0, 0, 0), "from a book"),
    ("a.grd", b"8BGR\0\5", "a Photoshop gradient"),
    ("a.ggr", b"GIMP Gradient\n1\n0 0.5 1\n", "a.ggr:3: expected a segment"),
    ("a.hex", b"ff0000\nff00\n", 'a.hex:2: expected a colour as RRGGBB, such as ff8800, but found "ff00"'),
    ("a.hex", b"ff000080\n", "a.hex:1: expected #RRGGBBAA with its #"),
    ("a.hex", "ff0000\n".encode("utf-16"), "UTF-16"),
    ("a.hex", b"", "has no colours"),
    ("a.hex", b"ff0000\n" * 10001, "the limit is 10000"),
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


@pytest.mark.parametrize("before", ["", "#00000000\n"])
def test_bands_can_take_the_palettes_own_colours(before):
    colors = ["#0f380f", "#306230", "#8bac0f", "#9bbc0f"]
    Path("a.hex").write_text(before + "\n".join(colors))
    fire = ["toon", "--size", "32x32", "--duration", "0.2", "--frames", "0:1", "--quiet"]
    expected = pictures(*fire, "--set", f"paint.colors={colors}")
    assert (pictures(*fire, "--palette", "a.hex") == expected).all()
