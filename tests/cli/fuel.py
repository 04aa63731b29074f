"""Draws a fuel with no flames, and has a logo to try it with."""
import io
import struct
import zlib
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from program import rgba, run, sets

WIDTH, HEIGHT = 400, 200
# With no flames to see, a frame is the drawn fuel alone.
NO_FLAMES = sets("paint.style=bands", "paint.levels=[0.5]", 'paint.colors=["none"]', "background=none",
                 "glow.strength=0")
BARE = ["contour", "--size", f"{WIDTH}x{HEIGHT}", "--frames", "0:1", "--quiet", "-o", "fuel.png", *NO_FLAMES]
OUTLINE = '<path d="M64 96h96v96h224v64H64z"/>'  # of logo()


def drawn(*arguments, **options):
    assert run("render", *BARE, *arguments, **options).stderr == ""
    return rgba("fuel.png")


def mask(*arguments, **options):
    return drawn(*arguments, **options)[..., 3] >= 128


def box(found):
    rows, columns = np.nonzero(found)
    return np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1])


def runs(found):
    """How many separate stretches are true."""
    return int((np.diff(found.astype(int), prepend=0) == 1).sum())


def logo():
    """A letter L, twice as wide as it is tall, off centre in wide margins."""
    picture = Image.new("L", (640, 480))
    ImageDraw.Draw(picture).polygon([(64, 96), (159, 96), (159, 192), (383, 192), (383, 255), (64, 255)], fill=255)
    return picture


def inked(ink, paper):
    return Image.composite(Image.new("RGBA", (640, 480), ink), Image.new("RGBA", (640, 480), paper), logo())


def fitted_logo():
    expected = np.zeros((HEIGHT, WIDTH), bool)
    expected[92:176, 116:284] = np.asarray(logo().crop((64, 96, 384, 256)).resize((168, 84))) >= 128
    return expected


def svg(body, attributes='viewBox="0 0 640 480"'):
    namespaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return lambda name: Path(name).write_text(f"<svg {namespaces} {attributes}>{body}</svg>")


def saved(picture, kind, **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def huge_png(width, height=None):
    """Only its header says so."""
    png = saved(logo(), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height or width) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]
