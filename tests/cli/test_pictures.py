"""The kinds of picture and font that people bring, and what is said of those that cannot be drawn."""
import base64
import gzip
import struct
from pathlib import Path
from urllib.parse import quote

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image, ImageDraw

from fuel import BARE, HEIGHT, OUTLINE, WIDTH, box, drawn, fitted_logo, huge_png, inked, logo, mask, runs, saved, svg
from program import ROOT, overlap, refusal, rgba, run, sets


def clear_logo():
    return inked("teal", (0, 0, 0, 0))


def card_logo():
    return inked("teal", "white").convert("RGB")


def turned(kind):
    notes = Image.Exif()
    notes[0x0112] = 6
    return saved(clear_logo().rotate(90, expand=True), kind, exif=notes.tobytes())


def svg_text(body, attributes='viewBox="0 0 640 480"'):
    svg(body, attributes)("made.svg")
    return Path("made.svg").read_bytes()


def embedding(content, label="image/png"):
    return f'<image width="640" height="480" xlink:href="data:{label};base64,{base64.b64encode(content).decode()}"/>'


FILES = {
    "lossless.webp": lambda: saved(clear_logo(), "WEBP", lossless=True),
    "lossy.webp": lambda: saved(card_logo(), "WEBP"),
    "turned.webp": lambda: turned("WEBP"),
    "turned.png": lambda: turned("PNG"),
    "turned.tif": lambda: saved(card_logo().rotate(90, expand=True), "TIFF", tiffinfo={274: 6}),
    "clear.gif": lambda: saved(logo().convert("P"), "GIF", transparency=0, interlace=False),
    "interlaced.gif": lambda: saved(card_logo(), "GIF", interlace=True),
    "plain.bmp": lambda: saved(card_logo(), "BMP"),
    "indexed.bmp": lambda: saved(card_logo().convert("P"), "BMP"),
    "plain.tif": lambda: saved(clear_logo(), "TIFF"),
    "packed.tif": lambda: saved(card_logo(), "TIFF", compression="tiff_lzw"),
    "plain.tga": lambda: saved(card_logo(), "TGA")[:-26],
    "packed targa.any": lambda: saved(clear_logo(), "TGA", compression="tga_rle"),
    "one bit.bmp": lambda: saved(logo().convert("1"), "BMP"),
    "from the top.tga": lambda: saved(card_logo().convert("P"), "TGA", orientation=1),
    "grey.tga": lambda: saved(clear_logo().convert("LA"), "TGA", compression="tga_rle"),
    "utf-16.svg": lambda: svg_text(OUTLINE).decode().encode("utf-16"),
    "packed.svgz": lambda: gzip.compress(svg_text(OUTLINE)),
}


@pytest.mark.parametrize("name", FILES)
def test_each_kind_of_file_gives_the_same_fuel_and_is_refused_when_cut_short(name):
    content = FILES[name]()
    Path(name).write_bytes(content)
    assert overlap(mask("--image", name), fitted_logo()) > 0.95
    Path(name).write_bytes(content[:len(content) // 2])
    assert f"fuel.image: {name} is " in refusal("render", *BARE, "--image", name)


@pytest.mark.parametrize("start, title", [
    (b"8BPS\0\1", "Photoshop"), (b"%PDF-1.7\n<svg", "PDF"), (b"v/1\1\2\0", "OpenEXR"),
    (b"\0\0\0\x1cftypavif", "AVIF"), (b"\0\0\0\x18ftypheic", "HEIC")])
def test_what_is_not_read_is_named(start, title):
    Path("art").write_bytes(start + bytes(100))
    message = refusal("render", *BARE, "--image", "art")
    assert title in message and "convert it to" in message and "PNG" in message


def with_size(kind, code, **options):
    content = saved(logo(), kind, **options)
    for length in (640, 480):
        content = content.replace(struct.pack(code, length), struct.pack(code, 20000), 1)
    return content


HUGE = {
    "a.gif": lambda: with_size("GIF", "<H"), "a.bmp": lambda: with_size("BMP", "<I"),
    "a.tga": lambda: with_size("TGA", "<H"), "a.tif": lambda: with_size("TIFF", "<I"),
    "a.svg": lambda: svg_text(embedding(huge_png(20000))),
    "nested.svgz": lambda: gzip.compress(svg_text(embedding(svg_text(embedding(huge_png(20000))), "image/svg+xml"))),
    "escaped.svg": lambda: svg_text(f"<filter><feImage href = 'data:image/png,{quote(huge_png(20000))}'/></filter>"),
    "together.svg": lambda: svg_text(embedding(huge_png(8000)) * 2),
}


@pytest.mark.parametrize("name", HUGE)
def test_too_many_pixels_are_refused_from_the_header(name):
    Path(name).write_bytes(HUGE[name]())
    assert "100 megapixels" in refusal("render", *BARE, "--image", name)


def test_a_large_file_in_an_svg_names_the_limit():
    svg(embedding(saved(logo(), "PNG") + bytes(7_600_000)))("a.svg")
    assert "limit of 7.5 MB" in refusal("render", *BARE, "--image", "a.svg")


def test_a_photograph_burns_whole():
    rows, columns = np.mgrid[0:90, 0:180]
    photo = Image.fromarray(np.dstack([2 * rows, columns, 255 - 2 * rows]).astype(np.uint8))
    ImageDraw.Draw(photo).ellipse((60, 20, 120, 70), fill=(90, 90, 165))
    photo.save("photo.jpg")
    assert mask("--image", "photo.jpg").sum() == 168 * 84


def test_a_logo_with_no_margins_keeps_its_background_out():
    picture = Image.new("RGB", (200, 100), "white")
    ImageDraw.Draw(picture).polygon([(0, 0), (59, 0), (59, 69), (139, 69), (139, 99), (0, 99)], fill="navy")
    picture.save("tight.png")
    assert mask("--image", "tight.png").sum() == pytest.approx(84 * 84 * (0.6 + 0.8 * 0.3), rel=0.03)


def test_a_sliver_of_transparency_does_not_make_a_card_burn():
    svg('<rect width="643" height="480" fill="white"/>' + OUTLINE, 'width="640" height="480" viewBox="0 0 643 480"')(
        "a.svg")
    card = inked("black", "white")
    ImageDraw.Draw(card).line((639, 0, 639, 479), (0, 0, 0, 0))
    card.putpixel((500, 400), (255, 255, 255, 254))
    card.save("a.png")
    for name in ("a.svg", "a.png"):
        assert overlap(mask("--image", name), fitted_logo()) > 0.95


@pytest.mark.parametrize("size", [(640, 480), (30, 700), (3, 2)])
def test_cover_fills_the_canvas_with_the_middle_of_a_picture(size):
    picture = Image.new("RGB", size, "white")
    picture.paste("navy", (0, size[1] // 2, *size))
    picture.save("a.png")
    frame = drawn("--image", "a.png", *sets("fuel.fit=cover", "fuel.size=[0.1,0.1]"))
    assert (frame[..., 3] == 255).all()
    assert (frame[:20, :, 0] > 200).all() and (frame[-20:, :, 0] < 50).all()


@pytest.mark.parametrize("size, enlarged, paper, scale", [(32, 1, 0, 1), (100, 1, "white", 3), (32, 8, 0, 1)])
def test_pixel_art_keeps_its_pixels_at_a_whole_scale(size, enlarged, paper, scale):
    colors = np.uint8([(20, 20, 60, 255), (40, 200, 90, 255), (120, 160, 255, 255)])
    art = colors[np.random.default_rng(1).integers(3, size=(16, 16))]
    picture = Image.new("RGBA", (20, 20), paper)
    picture.paste(Image.fromarray(art), (2, 2))
    picture.resize((20 * enlarged, 20 * enlarged), Image.NEAREST).save("sprite.png")
    run("render", "pixel", "--image", "sprite.png", "--size", size, "--frames", "0:1", "-o", "f.png")
    frame = rgba("f.png")
    left, top, right, bottom = box((frame[:, :, None] == colors).all(axis=-1).any(axis=-1))
    assert np.array_equal(frame[top:bottom, left:right], art.repeat(scale, axis=0).repeat(scale, axis=1))


def test_a_picture_of_one_colour_can_be_drawn_though_it_cannot_burn():
    Image.new("RGB", (9, 9), "red").save("red.png")
    Path("show.toml").write_text('engine = "none"\nsize = [20, 20]\nfuel.image = "red.png"\n')
    run("render", "show.toml", "--frames", "0:1", "-o", "f.png")
    assert (rgba("f.png") == (255, 0, 0, 255)).all(axis=-1).sum() == 8 * 8


def test_cover_keeps_transparency():
    svg(OUTLINE)("a.svg")
    assert np.abs(box(mask("--image", "a.svg", "--set", "fuel.fit=cover")) - (40, 10, 240, 110)).max() <= 1


def painted(fill):
    return f'<g fill="none">{OUTLINE.replace("<path", f"<path {fill}")}</g>'


DRAWN = {
    "fallback": lambda: painted('fill="var(--fill-0, rgb(0, 128, 128))"'),
    "variable": lambda: "<style>:root { --a: teal; --ink : var(--a) }</style>" + painted('style="fill:var(--ink,red)"'),
    "webp": lambda: embedding(saved(clear_logo(), "WEBP"), "image/webp"),
    "mislabelled": lambda: embedding(saved(clear_logo(), "PNG"), "img/jpeg"),
    "wrapped": lambda: embedding(saved(clear_logo(), "PNG")).replace("AAAA", "AA&#10;A\nA"),
}


@pytest.mark.parametrize("kind", DRAWN)
def test_an_svg_is_drawn_as_a_browser_would(kind):
    svg(DRAWN[kind]())("a.svg")
    picture = drawn("--image", "a.svg").astype(int)
    assert overlap(picture[..., 3] >= 128, fitted_logo()) > 0.95
    assert np.abs(picture[160, 200] - (0, 128, 128, 255)).max() < 8


def test_an_svg_is_read_as_xml():
    """Entities are filled in unless they name a file, any encoding is read, and a comment is only a comment."""
    Path("secret.txt").write_text(OUTLINE.replace("M64 96", "M200 200"))
    head = f"""<?xml version="1.0" encoding="windows-1252"?><!DOCTYPE svg [<!ENTITY ink "teal">
               <!ENTITY other SYSTEM "{Path("secret.txt").resolve().as_uri()}">]>""".encode()
    body = "<!-- <animate/> é --><desc>calc(1) var(--no)</desc>" + painted('fill="&ink;"')
    Path("a.svg").write_bytes(head + svg_text(body).decode().encode("cp1252"))
    assert tuple(drawn("--image", "a.svg")[160, 200]) == (0, 128, 128, 255)
    Path("a.svg").write_bytes(head + svg_text("&other;"))
    assert "a.svg is not a usable SVG" in refusal("render", *BARE, "--image", "a.svg")


@pytest.mark.parametrize("part, named", [
    ('<rect fill="var(--gone)"/>', '"--gone"'), ("<style>a{--x:red}b{--x:tan;fill:var(--x)}</style>", "several values"),
    ("<text><textPath>a</textPath></text>", "textPath"), ("<foreignObject/>", "foreignObject"),
    ('<rect fill="oklch(0.7 0.1 30)"/>', "oklch"), ('<use href="icons.svg#a"/>', "links to other"),
    (embedding(b"\0\0\0\x1cftypavif"), "AVIF"), ('<animateTransform dur="1s"/>', "moves"),
    ("<style>@keyframes a {}</style>", "moves"),
], ids=lambda value: value if len(value) < 15 else "")
def test_what_an_svg_loses_is_named(part, named):
    svg(OUTLINE + part)("a.svg")
    assert named in run("render", *BARE, "--image", "a.svg").stderr


def test_further_pages_are_named():
    card_logo().save("a.tif", save_all=True, append_images=[logo()])
    assert "a.tif has several pages" in run("render", *BARE, "--image", "a.tif").stderr
    assert overlap(rgba("fuel.png")[..., 3] >= 128, fitted_logo()) > 0.95


def save_font(name, corners, flavor=None):
    """A font in which A and an emoji are the same polygon."""
    def glyph(points):
        pen = TTGlyphPen(None)
        for number, point in enumerate(points):
            (pen.lineTo if number else pen.moveTo)(point)
        if points:
            pen.closePath()
        return pen.glyph()

    builder = FontBuilder(1000)
    builder.setupGlyphOrder([".notdef", "shape"])
    builder.setupCharacterMap({ord("A"): "shape", ord("😎"): "shape"})
    builder.setupGlyf({".notdef": glyph([]), "shape": glyph(corners)})
    builder.setupHorizontalMetrics({".notdef": (900, 0), "shape": (900, 0)})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Wedge", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    builder.font.flavor = flavor
    builder.save(name)


WEDGE = [(0, 0), (0, 700), (700, 0)]


@pytest.mark.parametrize("name, flavor", [("a.ttf", None), ("a.woff", "woff"), ("a.woff2", "woff2")])
def test_a_font_file_gives_its_own_emoji(name, flavor):
    save_font(name, WEDGE, flavor)
    letters = mask("--text", "A😎", "--font", name)
    assert (letters == mask("--text", "AA", "--font", name)).all() and runs(letters.any(axis=0)) == 2
    assert letters.sum() == pytest.approx(84 * 84, rel=0.03)


def test_a_broken_web_font_is_named():
    save_font("a.woff2", WEDGE, "woff2")
    Path("a.woff2").write_bytes(Path("a.woff2").read_bytes()[:100])
    assert "a.woff2 is a WOFF2 font that is damaged" in refusal("render", *BARE, "--text", "A", "--font", "a.woff2")


def test_a_colour_font_that_cairo_cannot_draw_is_named():
    font = ROOT / "tests" / "inputs" / "colr-v1.ttf"
    assert "is a colour font (COLRv1)" in refusal("render", *BARE, "--text", "AB", "--font", font)


def test_letters_that_cover_nothing_are_refused_but_not_those_off_the_canvas():
    save_font("flat.ttf", [(0, 0), (700, 0), (300, 0)])
    assert "nothing to see" in refusal("render", *BARE, "--text", "AA", "--font", "flat.ttf")
    run("render", *BARE, "--text", "A", "--set", "fuel.position=[2,2]")


def test_an_emoji_is_drawn_in_its_colours_and_letters_in_the_fuels():
    picture = drawn("--text", "H😎", *sets("fuel.draw=image", "fuel.color=#0000ff")).astype(int)
    left, right = picture[:, :WIDTH // 2 - 20], picture[:, WIDTH // 2:]
    assert (left[left[..., 3] == 255] == (0, 0, 255, 255)).all()
    assert ((right[..., 0] > 220) & (right[..., 1] > 160) & (right[..., 2] < 90)).sum() > HEIGHT * 8
