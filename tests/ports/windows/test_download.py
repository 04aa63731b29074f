"""What is in the zip, and that it makes the same files as the program on Linux."""
import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from libass import dialogue, script, style
from PIL import Image
from program import BRAZIER, ROOT, presets, rgba, run
from wine import HOME, ON_LINUX, UNPACKED, contents, on_linux, wine

OWN_FORMATS = "f.gif f.apng f.webp still.png f_%d.png f.sheet.png g.tres f.rgba f.svg f.json f.ass f.npy".split()
OF_WINDOWS = re.compile(r"api-ms-win-.*|(advapi32|bcrypt|bcryptprimitives|dbghelp|dnsapi|dwrite|gdi32|iphlpapi|kernel32"
                        r"|msimg32|ntdll|ole32|shell32|shlwapi|user32|userenv|ws2_32)\.dll")


def headers(binary):
    return subprocess.check_output(["objdump", "--private-headers", binary], text=True)


def test_it_needs_only_its_own_libraries_and_those_of_windows():
    own = {path.name.lower() for path in UNPACKED.glob("*.dll")}
    needed = {name.lower() for binary in [UNPACKED / "brazier.exe", *UNPACKED.glob("*.dll")]
              for name in re.findall(r"DLL Name: (\S+)", headers(binary))}
    assert [name for name in needed - own if not OF_WINDOWS.fullmatch(name)] == []
    for under_lgpl in ["glib", "gobject", "gio", "pango", "cairo", "fribidi", "gdk_pixbuf", "rsvg"]:
        assert any(name.startswith(f"lib{under_lgpl}-") for name in own & needed), under_lgpl


def test_no_library_starts_a_thread_as_it_loads():
    traced = Path(BRAZIER).read_text().replace("WINEDEBUG=-all", "WINEDEBUG=-all,+relay")
    calls = subprocess.run(["bash", "-c", traced, "brazier", "--version"], capture_output=True, check=True).stderr
    assert b"libgio" in calls and calls.count(b"_beginthreadex") == 0


def test_every_library_has_its_licence():
    built = re.findall(r"^(\w\S*) ", (ROOT / "scripts/windows/libraries.txt").read_text(), re.M)
    listed = re.findall(r"^(\S+)  +\d\S*$", (UNPACKED / "licences/README.txt").read_text(), re.M)
    assert set(listed) == {*built, "gcc-mingw-w64", "mingw-w64"}
    for name in listed:
        text = (UNPACKED / f"licences/{name}.txt").read_text(errors="replace")
        for common in re.findall(r"common-licenses/([\w.-]*\w)", text):
            assert (UNPACKED / "licences/common-licenses" / common).exists(), name


def test_the_c_library_exports_its_header():
    declared = re.findall(r"^BRAZIER_API [^(]*?(\w+)\(", (UNPACKED / "include/brazier/brazier.h").read_text(), re.M)
    assert sorted(re.findall(r"^\t\[ *\d+\] (\w+)$", headers(UNPACKED / "brazier.dll"), re.M)) == sorted(declared)
    assert sorted((UNPACKED / "lib/brazier.def").read_text().split()[3:]) == sorted(declared)


def test_the_c_library_gives_the_commands_fire_and_errors():
    Path("a.toml").write_text('size = [64, 48]\nduration = 0.3\nfuel.text = "Fire"\n')
    wine(HOME / "dump.exe", "a.toml", WINEPATH=str(UNPACKED))
    run("render", "a.toml", "-o", "f.npy", "-o", "f.rgba", "-o", "f.gif")
    assert np.load("f.npy").any() and Path("field").read_bytes() == np.load("f.npy").tobytes()
    assert Path("pixels").read_bytes() == Path("f.rgba").read_bytes()
    assert Path("é火🔥.gif").read_bytes() == Path("f.gif").read_bytes()
    Path("a.toml").write_text("\nwind = 9")
    assert "a.toml:2: wind" in wine(HOME / "dump.exe", "a.toml", code=2, WINEPATH=str(UNPACKED)).stderr


def made_on_both(*arguments):
    for folder, program in [("windows", run), ("linux", on_linux)]:
        os.mkdir(folder)
        os.chdir(folder)
        said = program(*arguments, "--quiet").stderr
        assert all(line.startswith("brazier: warning") for line in said.splitlines()), said
        os.chdir("..")
    return contents("windows"), contents("linux")


@pytest.mark.parametrize("recipe", [["campfire"], ["retro"], ["explosion"], ["smoke", "torch"],
                                    ["title", "--image", "../a.png"], ["toon", "-o", "f.tgs"]],
                         ids=lambda words: words[0])
def test_every_format_of_our_own_has_the_same_bytes(recipe):
    Image.radial_gradient("L").convert("RGBA").save("a.png")
    outputs = [word for name in OWN_FORMATS for word in ("-o", name)]
    here, there = made_on_both("render", *recipe, "--size", "64x48", "--duration", 0.3, *outputs)
    assert len(here) > len(OWN_FORMATS) and [name for name in here | there if here.get(name) != there.get(name)] == []


def test_the_lists_are_the_same():
    for command in ["presets", "palettes", "keys"]:
        assert run(command, text=False).stdout == subprocess.check_output([ON_LINUX, command])
    assert "campfire" in presets()


LETTERS = Path("/usr/share/fonts/truetype/dejavu/DejaVuSerif-Bold.ttf")
DRAWING = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 10"><style>.a { fill: #48f }</style>
  <clipPath id="c"><circle cx="5" cy="5" r="4"/></clipPath><filter id="f"><feGaussianBlur stdDeviation=".3"/></filter>
  <path class="a" clip-path="url(#c)" filter="url(#f)" d="M5 0 8 10 0 4h10L2 10z"/>
  <text x="11" y="8" font-size="8" font-family="DejaVu Serif" font-weight="bold">Fire</text></svg>"""


@pytest.mark.parametrize("fuel", [["--text", "Fire 炎"], ["--text", "مرحبا", "--font", "DejaVu Sans"],
                                  ["--text", "Fire", "--font", "../字 体🔥.ttf"], ["--image", "../絵 🔥.svg"]],
                         ids=["text", "family", "font file", "svg"])
def test_text_and_svg_look_as_on_linux(fuel):
    shutil.copy(LETTERS, "字 体🔥.ttf")
    Path("絵 🔥.svg").write_text(DRAWING)
    made_on_both("render", "title", "--size", "256x96", "--frames", "0:1", *fuel, "-o", "f.png")
    here, there = rgba("windows/f.png")[..., 3] > 128, rgba("linux/f.png")[..., 3] > 128
    assert (here & there).sum() > 0.9 * (here | there).sum() > 0
    assert list(HOME.glob("prefix/drive_c/users/*/**/brazier-*")) == []


def test_subtitles_find_the_systems_fonts():
    Path("歌 🔥.ass").write_text(script(320, 180, [style("Default", 40)], [dialogue(0, 1, "Fire")]), encoding="utf-8")
    result = run("subs", "歌 🔥.ass", "-o", "歌 🔥.ass", "--fps", 5, "--quiet")
    assert result.stderr == "" and "Brazier subs" in Path("歌 🔥.ass").read_text()
