"""The program on a terminal, which Wine shows it as a console of its own, just as a double click would give it."""
import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
import urllib.request
from pathlib import Path

import pytest
from program import BRAZIER, presets, refusal, run
from wine import HOME, UNPACKED, WINE, contents, wait_until, windows_name

STOPPED_BY_CTRL_C = 0xC000013A & 0xFF
ENDLESS = ["render", "contour", "--size", "200", "--duration", "600", "--quiet"]


class Console:
    def __init__(self, command, environment):
        self.user, device = pty.openpty()
        fcntl.ioctl(device, termios.TIOCSWINSZ, struct.pack("4H", 20, 100, 0, 0))
        self.output = b""
        self.process = subprocess.Popen(command, stdin=device, stdout=device, stderr=device, start_new_session=True,
                                        env=os.environ | environment,
                                        preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0))

    def text(self):
        """All that it has shown, less the escape sequences, by which Wine also makes its spaces."""
        for _ in range(16):
            if select.select([self.user], [], [], 0)[0]:
                self.output += os.read(self.user, 1 << 16)
        return re.sub(r"\x1b\[[\d;?]*\w", "", self.output.decode(errors="replace"))

    def shows(self, text):
        wait_until(lambda: text in re.sub(r"[\r\n]", "", self.text()))

    def press(self, keys):
        os.write(self.user, keys)

    def exit_code(self):
        wait_until(lambda: self.text() is not None and self.process.poll() is not None)
        return self.process.returncode


@pytest.fixture
def console():
    started = []

    def start(*command, **environment):
        started.append(Console(command, environment))
        return started[-1]

    yield start
    for each in started:
        each.process.kill()


def test_a_double_click_opens_the_studio_in_the_browser(console):
    opened = HOME / "prefix/drive_c/opened.txt"
    opened.unlink(missing_ok=True)
    window = console(BRAZIER)
    window.shows("Ctrl-C")
    address = re.search(r"http://\S+", window.text())[0]
    assert b"Brazier" in urllib.request.urlopen(address).read()
    wait_until(lambda: opened.exists() and address in opened.read_text())
    window.press(b"\x03")
    assert window.exit_code() == 0


def test_with_no_arguments_in_a_shell_or_a_script_it_says_where_to_start(console):
    shell = console(WINE, "cmd", "/c", windows_name(UNPACKED / "brazier.exe"))
    shell.shows("Start")
    assert shell.exit_code() == 0
    assert "Start here" in run().stdout


def test_play_shows_utf8_and_takes_keys(console):
    window = console(BRAZIER, "play", "retro", "--fps", "5")
    window.shows("▀")
    window.shows("retro")
    window.press(b"\x1b[C")
    window.shows(presets()[presets().index("retro") + 1])
    window.press(b"q")
    assert window.exit_code() == 0
    assert "needs a terminal" in refusal("play", input="")


@pytest.mark.parametrize("name", ["a.gif", "a_%d.png", "a.mov"])
def test_ctrl_c_leaves_the_disk_as_it_was(console, name):
    Path(name.replace("%d", "0")).write_text("old")
    before = contents()
    window = console(BRAZIER, *ENDLESS, "-o", name)
    wait_until(lambda: sum(path.stat().st_size for path in Path().glob(".brazier-*/*")) > 20_000)
    window.press(b"\x03")
    assert window.exit_code() == STOPPED_BY_CTRL_C
    assert contents() == before


def test_ctrl_c_ends_an_ffmpeg_that_is_stuck(console):
    window = console(BRAZIER, *ENDLESS, "-o", "a.mov", WINEPATH=str(HOME / "bad-ffmpeg"), FFMPEG_DOES="hang")
    wait_until(Path("started").exists)
    window.press(b"\x03")
    assert window.exit_code() == STOPPED_BY_CTRL_C
    assert os.listdir() == ["started"]
    wait_until(lambda: "ffmpeg" not in subprocess.check_output([WINE, "tasklist"], text=True))
