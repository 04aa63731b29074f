"""Each stated limit is refused by name, within a second of processor time and 1 GB of memory."""
import struct
import zlib
from pathlib import Path

import pytest

from program import capped, refusal, sets

pytestmark = pytest.mark.memory


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def write_huge_files():
    Path("long.toml").write_text("a." * 400_000 + "a = 1")
    Path("long.hex").write_text("ff8000\n" * 10_001)
    header = chunk(b"IHDR", struct.pack(">2I5B", 10001, 10000, 8, 6, 0, 0, 0))
    Path("wide.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(1000))))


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
])
def test_render(arguments, cause):
    write_huge_files()
    assert cause in refusal("render", *arguments, *([] if "-o" in arguments else ["-o", "f.png"]), preexec_fn=capped)


def test_subs():
    Path("long.ass").write_text("[Script Info]\n" + ("; " + "x" * 1021 + "\n") * (64 * 1024 + 1))
    assert "64 MiB" in refusal("subs", "long.ass", "-o", "f.ass", preexec_fn=capped)
