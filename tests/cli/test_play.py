"""`brazier play` in a pseudo-terminal, watched through a terminal emulator."""
import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import termios
import time
import zipfile

import pyte
import pytest

from program import BRAZIER, refusal

ALTERNATE_SCREEN = 1049 << 5


class Terminal:
    def __init__(self, *arguments, colorterm="truecolor"):
        self.master, self.slave = pty.openpty()
        self.screen = pyte.Screen(60, 16)
        self.stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.resize(60, 16)
        self.modes = termios.tcgetattr(self.slave)
        self.process = subprocess.Popen(
            [BRAZIER, "play", *arguments], stdin=self.slave, stdout=self.slave, stderr=self.slave,
            env={**os.environ, "TERM": "xterm-256color", "COLORTERM": colorterm}, start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0))

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def read(self, seconds):
        data = os.read(self.master, 1 << 16) if select.select([self.master], [], [], seconds)[0] else b""
        self.output += data
        self.stream.feed(data)
        return data

    def until(self, holds):
        deadline = time.monotonic() + 60
        while not holds():
            assert time.monotonic() < deadline, "\n".join(self.screen.display)
            self.read(0.02)

    def press(self, keys):
        os.write(self.master, keys)

    def status(self):
        return self.screen.display[-1]

    def picture(self):
        return [[(self.screen.buffer[y][x].fg, self.screen.buffer[y][x].bg) for x in range(self.screen.columns)]
                for y in range(self.screen.lines - 1)]

    def is_filled(self):
        return all(back != "default" for row in self.picture() for _, back in row)

    def is_restored(self):
        return (termios.tcgetattr(self.slave) == self.modes and not self.screen.cursor.hidden
                and ALTERNATE_SCREEN not in self.screen.mode and self.screen.cursor.attrs.bg == "default")


@pytest.fixture
def play():
    terminals = []

    def start(*arguments, recipe="retro", **options):
        terminals.append(terminal := Terminal(recipe, *arguments, **options))
        terminal.until(lambda: "quit" in terminal.status() and terminal.is_filled())
        assert not terminal.is_restored()
        return terminal

    yield start
    for terminal in terminals:
        terminal.process.kill()
        terminal.process.wait()


@pytest.mark.parametrize("colorterm, used, unused", [("truecolor", b"8;2;", b"8;5;"), ("", b"8;5;", b"8;2;")])
def test_it_draws_half_blocks_in_the_colours_that_the_terminal_has(play, colorterm, used, unused):
    output = play(colorterm=colorterm).output
    assert "▀".encode() in output
    assert b"[4" + used in output or b";4" + used in output
    assert b"[4" + unused not in output and b"[3" + unused not in output


def test_it_follows_the_window(play):
    terminal = play()
    terminal.resize(80, 22)
    terminal.until(lambda: "quit" in terminal.status() and terminal.is_filled())


def test_keys_pause_and_change_the_preset_and_palette(play):
    terminal = play()
    terminal.press(b" ")
    terminal.until(lambda: "space play" in terminal.status() and not terminal.read(0.3))
    still = terminal.picture()
    terminal.read(0.3)
    assert terminal.picture() == still
    terminal.press(b" ")
    terminal.until(lambda: terminal.picture() != still)
    terminal.press(b"c")
    terminal.until(lambda: "retro · applet" in terminal.status())
    terminal.press(b"\x1b[D")
    terminal.until(lambda: "rainbow · rainbow" in terminal.status())


def test_a_preset_that_does_not_suit_is_skipped(play):
    """Only the heat engine has this key, and the presets after retro have other engines."""
    terminal = play("--set", "heat.hidden=3")
    terminal.press(b"n")
    terminal.until(lambda: "retro ·" not in terminal.status() and "quit" in terminal.status() and terminal.is_filled())
    assert "applet ·" in terminal.status()
    terminal.press(b"p")
    terminal.until(lambda: "retro ·" in terminal.status())


def test_a_blast_goes_off_again(play):
    terminal = play("--duration", "0.3", recipe="dust")

    def is_dark():
        return {back for row in terminal.picture() for _, back in row} == {"000000"}

    terminal.until(lambda: not is_dark())
    terminal.until(is_dark)
    terminal.until(lambda: not is_dark())


def test_a_saved_zip_plays(play):
    with zipfile.ZipFile("saved.zip", "w") as saved:
        saved.writestr("fire.toml", 'engine = "heat"\nbackground = "black"\npaint.palette = "green.hex"')
        saved.writestr("green.hex", "00ff00\n00ff00\n")
    assert b"2;0;255;0" in play(recipe="saved.zip").output


@pytest.mark.parametrize("stop, code", [(b"q", 0), (b"\x03", -signal.SIGINT), (signal.SIGTERM, -signal.SIGTERM)])
def test_it_gives_the_terminal_back(play, stop, code):
    terminal = play()
    terminal.press(stop) if isinstance(stop, bytes) else terminal.process.send_signal(stop)
    terminal.until(lambda: terminal.process.poll() is not None and terminal.is_restored())
    assert terminal.process.returncode == code


def test_it_gives_the_terminal_back_while_suspended(play):
    terminal = play()
    terminal.press(b"\x1a")
    terminal.until(lambda: os.waitpid(terminal.process.pid, os.WUNTRACED | os.WNOHANG)[0] != 0)
    terminal.until(terminal.is_restored)
    terminal.screen.reset()
    terminal.process.send_signal(signal.SIGCONT)
    terminal.until(lambda: "quit" in terminal.status() and terminal.is_filled())


def test_it_refuses_where_there_is_no_terminal():
    assert "terminal" in refusal("play")
