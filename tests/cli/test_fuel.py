"""Texts and pictures as fuel."""
import base64
import os
import shutil
import struct
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from fuel import BARE, HEIGHT, OUTLINE, WIDTH, box, drawn, fitted_logo, huge_png, inked, logo, mask, runs, svg
from program import overlap, peak_megabytes, refusal, rgba, run, sets

FONTS = Path("/usr/share/fonts/truetype/dejavu")


@pytest.mark.parametrize("text, rows", [("H", 1), ("GAME OVER", 1), ("ONE\nTWO", 2), ("HOLD THE LINE " * 5, 3),
                                        ("H" * 120, 5), ("\n  ONE\r\nTWO\r\n\r\n", 2)])
def test_text_is_wrapped_to_fill_its_box_and_rests_low(text, rows):
    letters = mask("--text", text)
    left, top, right, bottom = box(letters)
    assert runs(letters.any(axis=1)) == rows
    assert max((right - left) / (0.8 * WIDTH), (bottom - top) / (0.42 * HEIGHT)) == pytest.approx(1, abs=0.02)
    assert abs(bottom - 0.88 * HEIGHT) <= 1 and abs(left + right - WIDTH) <= 2


def test_position_and_size_place_the_text():
    left, top, right, bottom = box(mask("--text", "H", *sets("fuel.position=[0.25,0.3]", "fuel.size=[1,0.2]")))
    assert (top, bottom) == (40, 80) and abs(left + right - 200) <= 1


@pytest.mark.parametrize("direction, side, edge", [(90, 0, 0.12 * WIDTH), (180, 1, 0.12 * HEIGHT),
                                                   (-80, 2, 0.88 * WIDTH)])
def test_the_room_is_left_where_the_flames_go(direction, side, edge):
    letter = mask("--text", "H", *sets("engine=flow", f"flow.direction={direction}"))
    assert abs(box(letter)[side] - edge) <= 1


def test_text_is_never_markup():
    assert runs(mask("--text", "<b>I</b>", "--font", "DejaVu Sans Mono", "--set", "fuel.size=[2,0.1]").any(axis=0)) == 8


def test_right_to_left_text_starts_on_the_right():
    def dots_first(text):
        weights = mask("--text", text).sum(axis=0)
        return weights[:WIDTH // 2].sum() < weights[WIDTH // 2:].sum()

    assert dots_first("....MM") and not dots_first("MM....") and dots_first("שש....")


def test_any_script_in_any_locale():
    text = "Crème 炎の歌 مرحبا"
    pictures = [drawn("--text", text, env={**os.environ, "LC_ALL": name}) for name in ("C", "C.UTF-8", "ja_JP.eucJP")]
    assert pictures[0].any() and all((picture == pictures[0]).all() for picture in pictures)
    assert overlap(mask("--text", "炎"), mask("--text", "歌")) < 0.7


def test_a_font_file_is_used_even_if_its_family_is_installed():
    shutil.copy(FONTS / "DejaVuSerif-Bold.ttf", "ma police é.TTF")
    Path("scratch").mkdir()
    from_file = mask("--text", "Fire 炎", "--font", "ma police é.TTF", env={**os.environ, "TMPDIR": "scratch"})
    assert overlap(from_file, mask("--text", "Fire 炎", "--font", "dejavu serif Bold")) > 0.9
    assert overlap(from_file, mask("--text", "Fire 炎")) < 0.7
    assert not os.listdir("scratch")


def test_missing_fonts_and_letters_are_warnings():
    warning = run("render", *BARE, "--text", "Hi", "--font", "No Such Face").stderr
    assert 'the font "No Such Face" is not installed, so "' in warning and warning.count("\n") == 1
    assert "has 1 of the text's characters" in run("render", *BARE, "--text", "a\U0010fffd").stderr


def test_bad_text_and_fonts():
    Path("broken.ttf").write_bytes((FONTS / "DejaVuSans.ttf").read_bytes()[:200])
    assert "broken.ttf is not a whole TrueType" in refusal("render", *BARE, "--text", "a", "--font", "broken.ttf")
    assert "cannot read gone.otf" in refusal("render", *BARE, "--text", "a", "--font", "gone.otf")
    assert "nothing to see" in refusal("render", *BARE, "--text", " \n ")
    assert "the limit is 2000" in refusal("render", *BARE, "--text", "é" * 2001)
    assert mask("--text", "é " * 1000).any()


def turned_as_by_a_camera(name):
    notes = Image.Exif()
    notes[0x0112] = 6
    inked("black", "white").convert("RGB").rotate(90, expand=True).save(name, "JPEG", exif=notes)


SAVERS = {
    "alpha": lambda name: inked("white", (255, 255, 255, 0)).save(name, "PNG"),
    "grey and alpha": lambda name: inked("black", (0, 0, 0, 0)).convert("LA").save(name, "PNG"),
    "opaque alpha": lambda name: inked("black", "white").save(name, "PNG"),
    "yellow on white": lambda name: inked("#ffe080", "white").convert("RGB").save(name, "PNG"),
    "white on black": lambda name: logo().save(name, "PNG"),
    "one bit": lambda name: logo().convert("1").save(name, "PNG"),
    "16 bits": lambda name: Image.fromarray(np.asarray(logo()).astype(np.uint16) * 257).save(name, "PNG"),
    "indexed": lambda name: logo().convert("P").save(name, "PNG", transparency=0),
    "jpeg": lambda name: inked("navy", "#f0e8d8").convert("RGB").save(name, "JPEG", progressive=True),
    "cmyk jpeg": lambda name: inked("black", "white").convert("CMYK").save(name, "JPEG"),
    "turned jpeg": turned_as_by_a_camera,
    "svg": svg(OUTLINE),
    "svg on white": svg('<rect width="640" height="480" fill="white"/>' + OUTLINE, 'width="640" height="480"'),
    "svg in mm": svg(OUTLINE, 'width="210mm" height="297mm" viewBox="-500 -500 2100 2970"'),
    "svg with no size": svg(OUTLINE, ""),
}


@pytest.mark.parametrize("kind", SAVERS)
def test_every_kind_of_picture_gives_the_same_fuel(kind):
    SAVERS[kind]("mon logo é.any")
    assert overlap(mask("--image", "mon logo é.any"), fitted_logo()) > 0.95


def test_a_picture_is_drawn_in_its_own_pixels_with_no_pale_fringe_or_in_a_colour():
    inked("#2040c0", "white").rotate(10, Image.BICUBIC, fillcolor="white").save("logo.png")
    picture = drawn("--image", "logo.png").astype(int)
    assert ((picture[..., 3] > 30) & (picture[..., 3] < 220)).sum() > 100
    assert np.percentile(np.abs(picture[picture[..., 3] > 30][:, :3] - (0x20, 0x40, 0xc0)).max(axis=1), 99.5) < 40
    picture = drawn("--image", "logo.png", *sets("fuel.draw=color", "fuel.color=#00ff00"))
    assert (picture[picture[..., 3] == 255] == (0, 255, 0, 255)).all()
    assert not drawn("--image", "logo.png", "--set", "fuel.draw=none")[..., 3].any()


def test_the_channel_can_be_chosen_and_a_given_size_keeps_the_margins():
    inked("black", "white").save("logo.png")
    whole = ["--image", "logo.png", "--set", "fuel.size=[2,1]"]
    dark, light, alpha = (mask(*whole, "--set", f"fuel.channel={name}") for name in ("dark", "light", "alpha"))
    assert np.abs(box(dark) - (93, 40, 227, 107)).max() <= 1
    assert list(box(alpha)) == [67, 0, 334, 200] and overlap(light, alpha & ~dark) > 0.99


def test_an_svg_loads_what_it_embeds_and_nothing_else():
    inked("black", (0, 0, 0, 0)).save("logo.png")
    image = '<image width="640" height="480" xlink:href="%s"/>'
    svg(image % ("data:image/png;base64," + base64.b64encode(Path("logo.png").read_bytes()).decode()))("a.svg")
    assert overlap(mask("--image", "a.svg"), fitted_logo()) > 0.95
    for link in ("logo.png", Path("logo.png").resolve().as_uri()):
        svg(image % link)("a.svg")
        assert "links to other pictures" in refusal("render", *BARE, "--image", "a.svg")
    svg(image % "logo.png" + '<rect x="500" width="50" height="50"/>')("a.svg")
    assert "links to other pictures" in run("render", *BARE, "--image", "a.svg").stderr
    assert (rgba("fuel.png")[..., 3] >= 128).sum() == pytest.approx(84 * 84, rel=0.05)


@pytest.mark.parametrize("kind", ["alpha", "jpeg", "turned jpeg", "svg"])
def test_a_picture_that_is_cut_short_is_refused(kind):
    SAVERS[kind]("whole")
    whole = Path("whole").read_bytes()
    for length in (12, len(whole) // 2, len(whole) - 40):
        Path("cut").write_bytes(whole[:length])
        assert "fuel.image: cut is " in refusal("render", *BARE, "--image", "cut")


def test_other_bad_pictures():
    Image.new("RGB", (9, 9), "red").save("blank.png")
    Path("other.txt").write_text("A logo")
    assert "nothing in blank.png burns" in refusal("render", *BARE, "--image", "blank.png")
    assert "not a PNG, JPEG, SVG" in refusal("render", *BARE, "--image", "other.txt")
    assert "cannot read gone.png" in refusal("render", *BARE, "--image", "gone.png")


def test_a_huge_picture_is_refused_from_its_header():
    Path("a.png").write_bytes(huge_png(10001, 10000))
    logo().save("a.jpg")
    Path("a.jpg").write_bytes(Path("a.jpg").read_bytes().replace(struct.pack(">HH", 480, 640), b"\x27\x10\x27\x11", 1))
    for name in ("a.png", "a.jpg"):
        assert "10001x10000 pixels, and the limit is 100 megapixels" in refusal("render", *BARE, "--image", name)


@pytest.mark.memory
def test_a_large_picture_is_held_only_once():
    logo().save("small.png")
    logo().resize((4800, 3600), Image.NEAREST).save("large.png")
    small, large = (peak_megabytes("render", *BARE, "--image", name) for name in ("small.png", "large.png"))
    assert overlap(rgba("fuel.png")[..., 3] >= 128, fitted_logo()) > 0.95
    assert large - small < 1.6 * 3 * 4800 * 3600 / 2**20


def test_files_in_a_recipe_are_beside_it_and_those_in_flags_are_not():
    folder = Path("mes feux/é")
    folder.mkdir(parents=True)
    inked("black", "white").save(folder / "logo.png")
    shutil.copy(FONTS / "DejaVuSerif.ttf", folder / "face.ttf")
    (folder.parent / "green.hex").write_text("00ff00\n")
    (folder / "fire.toml").write_text('size = [48, 48]\nduration = 0.1\n[fuel]\nimage = "logo.png"\nfont = "face.ttf"\n'
                                      '[paint]\npalette = "../green.hex"\n')
    for flags in ([], ["--text", "A"]):
        run("render", folder / "fire.toml", *flags, "-o", "f.png")
        assert (rgba("f.png") == (0, 255, 0, 255)).all(axis=-1).any()
    assert "cannot read logo.png" in refusal("render", folder / "fire.toml", "--image", "logo.png", "-o", "f.png")
    (folder / "logo.png").unlink()
    assert "fire.toml:4: fuel.image: cannot read mes feux/é/logo.png" in refusal("render", folder / "fire.toml",
                                                                                 "-o", "f.png")
