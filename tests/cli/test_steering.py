"""Fronts that follow the strokes of an SVG and the letters of a text, and the examples of the manual."""
import re
from pathlib import Path

import numpy as np
import pytest

from program import ROOT, pictures, refusal, run, sets

WRITING = sets("engine=none", "sparks.rate=0", "loop=false", "burn.from=path", "burn.ignite=2", "burn.reveal=true")


def first_frames(*arguments):
    """For each pixel, the frame in which it is first drawn; masked where it never is."""
    shown = pictures(*arguments, *WRITING, "--fps", 12)[..., 3] > 128
    return np.ma.masked_array(shown.argmax(0), ~shown[-1])


def test_an_svg_is_written_in_the_order_of_its_strokes():
    # Right to left and from the bottom up, as nothing but the file could tell. The hidden line takes no time.
    Path("lines.svg").write_text("""<svg xmlns="http://www.w3.org/2000/svg" width="400" height="400"
        viewBox="0 0 100 100">
        <style>.ink { stroke: black; stroke-width: 4; fill: none }</style>
        <path d="M0 97H100" fill="none"/><path d="M10 5h80v4h-80z"/>
        <g class="ink" transform="translate(0 10)"><path d="M90 70H10M90 45H10"/>
        <line x1="10" y1="20" x2="90" y2="20"/></g>
        </svg>""")
    first = first_frames("--image", "lines.svg", "--size", 200, *sets("fuel.size=1,1", "fuel.position=0.5,0.5"))
    places = [(88, 80), (12, 80), (70, 55), (12, 55), (30, 30), (88, 30), (30, 7), (88, 7)]
    order = [first[2 * y, 2 * x] for x, y in places]
    assert order == sorted(set(order)) and order[0] <= 1


@pytest.mark.parametrize("text, way", [("III\nIII", 1), ("ווו\nווו", -1)])
def test_a_text_is_written_in_reading_order(text, way):
    first = first_frames("--text", text, "--size", 96, *sets("fuel.size=0.9,0.9", "fuel.position=0.5,0.5"))
    letters = []
    for line in (first[:48], first[48:]):
        columns = line.mean(0)
        letters += [columns[letter].mean() for letter in np.ma.clump_unmasked(columns)[::way]]
    assert len(letters) == 6 and (np.diff(letters) > 1).all()


def test_a_trail_that_could_not_burn_is_refused():
    for preset, cause in [("explosion", "a layer of its own"), ("contour", "needs air")]:
        assert cause in refusal("render", preset, *sets("sparks.burst=9", "sparks.trail=0.02"), "-o", "f.gif")


@pytest.mark.parametrize("name", ["pot", "firework"])
def test_the_manuals_recipes_are_examples_that_render_with_no_warning(name):
    example = ROOT / "examples" / "scenes" / f"{name}.toml"
    assert example.read_text() in re.findall(r"```toml\n(.*?)```", (ROOT / "docs/steering.md").read_text(), re.DOTALL)
    assert "warning" not in run("render", example, "--size", 48, "--fps", 5, "-o", "f.apng").stderr


def test_a_layers_keyframes_for_another_engine_are_named():
    Path("jet.toml").write_text('layers = ["jet"]\n[layer.jet]\nanimate.volume.direction = [[0, 70], [0.1, 110]]\n')
    warnings = run("render", "jet.toml", "--size", 16, "--duration", 0.2, "-o", "f.rgba").stderr
    assert "animate.volume.direction does nothing" in warnings
