"""Each stated limit is refused by name, within a second of processor time and 1 GB of memory."""
import base64
import gzip
import json
import struct
import zipfile
import zlib
from pathlib import Path

import pytest
from PIL import Image

from media import ffmpeg
from program import capped, refusal, run, sets

pytestmark = pytest.mark.memory


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png_header(width, height):
    header = chunk(b"IHDR", struct.pack(">2I5B", width, height, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(1000))) + chunk(b"IEND", b"")


def gif_of_dots(side, frames):
    screen = b"GIF89a" + struct.pack("<2H3B", side, side, 0x80, 0, 0) + bytes(6)
    return screen + (b"," + struct.pack("<4HB", 0, 0, 1, 1, 0) + b"\2\2\x44\1\0") * frames + b";"


def sparse(path, head, size):
    with path.open("wb") as file:
        file.write(head)
        file.truncate(size)


def wav(path, seconds):
    size = 1000 * seconds
    head = b"RIFF" + struct.pack("<I8sI2H2I2H4sI", size + 36, b"WAVEfmt ", 16, 1, 1, 1000, 1000, 1, 8, b"data", size)
    sparse(path, head, size + 44)


def zipped(path, sizes):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        for index, size in enumerate(sizes):
            file.writestr(f"{index}.toml", bytes(size))


def atlas_of_two_pages(path):
    Image.new("1", (4000, 4000)).save("0.png")
    Path("1.png").write_bytes(png_header(10000, 9000))
    frames = [[{"filename": f"f{page}", "frame": {"x": 0, "y": 0, "w": 1, "h": 1}}] for page in range(2)]
    path.write_text(json.dumps({"textures": [{"image": f"{page}.png", "frames": frames[page]} for page in range(2)]}))


def svg_of_two_gifs(path):
    image = f'<image href="data:image/gif;base64,{base64.b64encode(gif_of_dots(9000, 1)).decode()}"/>'
    path.write_text(f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{image * 2}</svg>')


HUGE_FILES = {
    "long.toml": lambda path: path.write_text("a." * 400_000 + "a = 1"),
    "long.hex": lambda path: path.write_text("ff8000\n" * 10_001),
    "wide.png": lambda path: path.write_bytes(png_header(10001, 10000)),
    "heavy.png": lambda path: sparse(path, png_header(1, 1), (1 << 30) + 1),
    "long.gif": lambda path: path.write_bytes(gif_of_dots(1, 216_001)),
    "vast.gif": lambda path: path.write_bytes(gif_of_dots(2000, 1001)),
    "heavy.json": lambda path: sparse(path, b"{", 1 << 30),
    "tags.json": lambda path: path.write_text(json.dumps({"frames": {}, "meta": {"frameTags": [{}] * 1025}})),
    "pages.json": atlas_of_two_pages,
    "gifs.svg": svg_of_two_gifs,
    "heavy.svg": lambda path: sparse(path, b"<svg", 1 << 30),
    "heavy.svgz": lambda path: path.write_bytes(gzip.compress(b"<svg")[:-4] + struct.pack("<I", (128 << 20) + 1)),
    "heavy.ttf": lambda path: sparse(path, b"", (256 << 20) + 1),
    "long.wav": lambda path: wav(path, 3700),
    "many.zip": lambda path: zipped(path, [0] * 10_001),
    "heavy.zip": lambda path: sparse(path, b"", (128 << 20) + 1),
    "dense.zip": lambda path: zipped(path, [(64 << 20) + 1]),
}
ALL_PASSES = "passes=emission,light,haze,motion,normal"


@pytest.mark.parametrize("arguments, cause", [
    (["--size", "8193x8"], "8192"),
    (["--duration", 7201], "216000"),
    (["long.toml"], "64 KiB"),
    (["/dev/zero"], "64 KiB"),
    (["--palette", "long.hex"], "10000"),
    (sets("noise.formula=" + "(" * 65 + "x" + ")" * 65), "limit of 64"),
    (["--image", "wide.png"], "100 megapixels"),
    (["--text", "é" * 2001], "2000"),
    (["--size", 8192, *sets("cell=1")], "larger cell"),
    (["--size", 8192, "--fps", 1, *sets("cell=1", "engine=heat", "heat.rate=1000")], "heat.rate"),
    (["--size", 8192, *sets("cell=1", "engine=metaball", "metaball.rate=1000", "metaball.shrink=0")], "metaball.rate"),
    (["--size", 8192, *sets("cell=1", "engine=noise", "noise.formula=sin(x)^cos(y)")], "noise.formula"),
    (["--size", "4K", *sets("cell=1", "layers=" + ",".join("abcdefghijklmnop"))], "together these 16"),
    (["bonfire", "--size", "1080p", *sets("volume.quality=final", "volume.depth=0.4", "layers=a,b,c")], "limit is 2"),
    (["--duration", 7200, "--size", 8192, "-o", "f.svg"], "1 GB"),
    (["--duration", 7200, "--size", 8192, "-o", "f.json"], "1 GB"),
    (["--image", "heavy.png"], "1024 MiB"),
    (["--backdrop", "wide.png"], "100 megapixels"),
    (["--backdrop", "long.gif"], "216000 frames"),
    (["--image", "vast.gif"], "4 gigapixels"),
    (["--image", "heavy.json"], "16 MiB"),
    (["--image", "tags.json"], "1024 tags"),
    (["--image", "pages.json"], "together pass the limit of 100 megapixels"),
    (["--image", "gifs.svg"], "together pass the limit of 100 megapixels"),
    (["--backdrop", "heavy.svg"], "128 MiB"),
    (["--image", "heavy.svgz"], "128 MiB"),
    (["--text", "a", "--font", "heavy.ttf"], "256 MiB"),
    (["--sound", "long.wav", "--fps", 60], "216000 frames"),
    (["many.zip"], "10000"),
    (["heavy.zip"], "128 MiB"),
    (["dense.zip"], "holds more than the limit"),
    (sets("sparks.burst=5000", "sparks.life=5", "duration=1"), "the limit is 10000"),
    (sets("sparks.burst=501", "sparks.trail=0.02"), "500 with trails"),
    (["--size", "6000x4000", *sets(ALL_PASSES), "-o", "f.exr"], "1 GB"),
    (["--size", 1024, *sets(ALL_PASSES, "sheet.max_size=16384"), "-o", "f.sheet.png"], "1 GB"),
    ([*sets("sheet.grid=1x1", "sheet.size=16384", "sheet.max_size=16384"), "-o", "f.sheet.png"], "8192"),
])
def test_render(arguments, cause):
    for name in HUGE_FILES.keys() & arguments:
        HUGE_FILES[name](Path(name))
    assert cause in refusal("render", *arguments, *([] if "-o" in arguments else ["-o", "f.png"]), preexec_fn=capped)


def test_a_backdrop_is_judged_by_the_length_that_it_states():
    ffmpeg("-f lavfi -i color=s=16x16:r=1:d=1000 -c:v ffv1 long.mkv")
    clip = ["render", "contour", "--backdrop", "long.mkv", "--fps", 240, "-o", "f.png"]
    assert "216000 frames" in refusal(*clip, preexec_fn=capped)
    run(*clip, "--duration", 0.01)


def test_subs():
    Path("long.ass").write_text("[Script Info]\n" + ("; " + "x" * 1021 + "\n") * (64 * 1024 + 1))
    assert "64 MiB" in refusal("subs", "long.ass", "-o", "f.ass", preexec_fn=capped)
