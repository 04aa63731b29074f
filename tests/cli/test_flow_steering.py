"""The flow engine's swirl, its turning direction, and the way that it goes round solids."""
from pathlib import Path

import numpy as np
import pytest

from program import field, refusal, run, sets

SMALL = ["--size", 64, *sets("flow.min_rows=64", "loop=false")]


def round_about(heat, radius):
    """Frames along a circle, clockwise from the top, in 120 steps."""
    angles = np.arange(120) * 2 * np.pi / 120
    middle = (heat.shape[1] - 1) / 2
    rows, columns = (np.rint(middle + radius * part).astype(int) for part in (-np.cos(angles), np.sin(angles)))
    return heat[:, rows, columns] - heat[:, rows, columns].mean(axis=1, keepdims=True)


def turns_between(before, after):
    matches = [(np.roll(before, steps, axis=1) * after).sum() for steps in range(-12, 13)]
    return (np.argmax(matches) - 12) / 120


@pytest.mark.parametrize("swirl", [1, -0.5])
def test_a_portal_turns_at_its_swirl(swirl):
    ring = round_about(field("portal", "--size", 128, "--frames", "0:12", *sets("loop=false", f"swirl={swirl}")), 37)
    assert turns_between(ring[:-1], ring[1:]) * 30 == pytest.approx(swirl, abs=0.26)


def test_a_swirl_can_turn_back():
    ring = round_about(field("portal", "--size", 128, "--frames", "0:20",
                             *sets("loop=false", "animate.swirl=[[0, 1, 'hold'], [0.33, -1]]")), 37)
    assert turns_between(ring[:8], ring[1:9]) > 0.02 > -0.02 > turns_between(ring[11:-1], ring[12:])


def middle_of(heat):
    """Of each frame, as x and y from the canvas's middle."""
    rows, columns = np.indices(heat.shape[1:]) - (heat.shape[1] - 1) / 2
    return np.stack([(heat * places).sum(axis=(1, 2)) / heat.sum(axis=(1, 2)) for places in (columns, rows)], axis=1)


NOZZLE = [*SMALL, *sets("fuel.shape=disc", "fuel.position=[0.5, 0.5]", "fuel.size=[0.12, 0.12]", "flow.softness=0.03",
                        "flow.height=0.5", "flow.turbulence=0.1", "flow.breakup=0.1")]


def test_a_swirl_bends_rising_flames_round_the_fuel():
    left, still, right = (middle_of(field(*NOZZLE, "--frames", "0:6", *sets(f"swirl={swirl}"))).mean(axis=0)[0]
                          for swirl in (-0.4, 0, 0.4))
    assert left + 1.5 < still < right - 1.5


def test_flames_follow_a_direction_and_those_in_the_air_stay_where_they_were():
    turn = "animate.flow.direction=[[0, -90, 'hold'], [0.1, 180]]"
    middles = middle_of(field(*NOZZLE, "--frames", "0:24", *sets(turn)))
    assert middles[0] == pytest.approx(middle_of(field(*NOZZLE, "--frames", "0:1", *sets("flow.direction=-90")))[0],
                                       abs=2)
    assert middles[3, 0] < -4
    assert abs(middles[-1, 0]) < 2 and middles[-1, 1] > 4


def test_a_whole_turn_of_direction_is_a_loop():
    said = run("render", *NOZZLE, "--duration", 0.5, "-o", "f.npy",
               *sets("loop=true", "animate.flow.direction=[[0, 0, 'linear'], [0.5, 360]]")).stderr
    assert "leaps" not in said and "does not close" not in said


@pytest.mark.parametrize("arguments, words", [
    (["retro", *sets("swirl=1")], 'engine = "flow"'), (["contour", *sets("swirl=1")], 'engine = "flow"'),
    (["droplets", *sets("animate.swirl=[[0, 0], [1, 1]]")], 'engine = "flow"'),
    (["inferno", *sets("swirl=1")], "tiles"),
    (["--size", "2000x40", *sets("animate.flow.direction=[[0, 0], [1, 90]]")], "too long and thin"),
    (["inferno", *sets("animate.flow.direction=[[0, 0], [1, 180]]")], "tiles"),
    (["campfire", *sets("flow.skin=1")], "flow.layers = 1")])
def test_what_cannot_be_steered_says_why(arguments, words):
    assert words in refusal("render", *arguments, "-o", "f.npy")


def round_a_ball(*keys):
    Path("ball.toml").write_text("""version = 2
        layers = ["fire", "ball"]
        [layer.fire]
        fuel = { shape = "bar", position = [0.5, 0.88], size = [0.24, 0.08] }
        flow = { height = 0.8, turbulence = 0.15, breakup = 0.1, taper = 0, softness = 0.03 }
        [layer.ball]
        solid = true
        fuel = { shape = "disc", position = [0.5, 0.62], size = [0.25, 0.25] }""")
    return field("ball.toml", "--size", 96, "--frames", "0:12", *sets("loop=false", "flow.min_rows=96", *keys))


def inside_ball(x):
    rows, columns = np.indices((96, 96)) + 0.5
    return np.hypot(columns - 96 * x, rows - 96 * 0.62) < 10.5


def test_flames_part_at_a_solid_and_close_above_it():
    heat, free = round_a_ball(), round_a_ball("layer.ball.solid=false", "layer.ball.engine=none")
    assert heat[:, inside_ball(0.5)].max() == 0
    for beside in (slice(28, 35), slice(61, 68)):
        assert heat[:, 56:64, beside].mean() > 0.15 + free[:, 56:64, beside].mean()
    assert heat[:, 30:40, 45:51].mean() > 0.15


def test_a_solid_that_moves_pushes_flames_ahead_of_it():
    heat = round_a_ball("layer.ball.animate.fuel.position=[[0, [0.1, 0.62], 'linear'], [0.4, [0.7, 0.62]]]")
    assert all(heat[frame, inside_ball(0.1 + 0.05 * frame)].max() == 0 for frame in range(12))
    assert heat[9, 48:70, 66:].sum() > 10 + heat[0, 48:70, 66:].sum()
