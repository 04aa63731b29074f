"""Writes in.ass, has `brazier subs` burn it into out.ass, and finds the fire there."""
from pathlib import Path

import numpy as np

from libass import Player, script, style
from program import run, sets

WIDTH, HEIGHT = 640, 360
FIRE = (0, 200, 0)
WHITE = (255, 255, 255)
# Flames of one colour that stay close to their fuel, at a rate that keeps the tests quick.
LOW = [*sets('paint.colors=["#00c800"]', "paint.levels=[0.1]", "glow.strength=0", "ass.blur=0", "flow.height=0.15",
             "flow.softness=0.04", "flow.speed=0.6", "ass.linger=0.1"), "--fps", "10"]
STYLES = [style("Default", 40), style("Top", 30, alignment=8)]


def write(*events, styles=STYLES):
    text = script(WIDTH, HEIGHT, styles, list(events))
    Path("in.ass").write_text(text, encoding="utf-8")
    return text


def burn(*options, video=(WIDTH, HEIGHT)):
    run("subs", "in.ass", "-o", "out.ass", *LOW, *options)
    return Player("out.ass", *video)


def fire_events(path="out.ass"):
    return [line.split(",", 9) for line in Path(path).read_text("utf-8").splitlines() if ",Brazier subs," in line]


def box(mask):
    rows, columns = np.nonzero(mask)
    return np.array([columns.min(), rows.min(), columns.max(), rows.max()])


def assert_sits_on(fire, letters, size):
    """`size` is the font's, in pixels."""
    left, top, right, bottom = (box(fire) - box(letters)) / size
    assert max(abs(left), abs(right), abs(bottom)) < 0.3 and -1 < top < 0.15
    assert (fire & letters).sum() > 0.6 * letters.sum()
