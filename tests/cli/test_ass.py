"""The .ass format, played through libass."""
import math
import re
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from libass import BORDER, Player
from program import overlap, pictures, refusal, run, sets

COLORS = [(200, 0, 0), (0, 200, 0), (0, 0, 200)]
BANDS = sets("paint.style=bands", "paint.levels=[0.1,0.25,0.4]", 'paint.colors=["#c80000","#00c800","#0000c8"]',
             "glow.strength=0", "sparks.rate=0", "fps=10", "duration=0.4")
SMALL = ["contour", "--size", "64x64"]


def events():
    return [line.split(",", 9) for line in Path("f.ass").read_text().splitlines() if line.startswith("Dialogue")]


def painted_band(picture, band):
    """A band and all those above it. Antialiasing mixes neighbours, so the stronger colour decides."""
    return (picture[..., 3] >= 128) & (picture[..., :3].argmax(axis=-1) >= band)


RING = sets("fuel.shape=ring", "fuel.size=[0.7,0.7]", "fuel.position=[0.5,0.58]", "fuel.thickness=0.16",
            "flow.height=0.15", "flow.softness=0.02")


@pytest.mark.parametrize("fire", [["toon"], ["contour"], ["toon", *RING]], ids=["flow", "noise", "with a hole"])
def test_each_band_covers_what_paint_covers(fire):
    arguments = [*fire, "--size", "384x384", *BANDS]
    painted = pictures(*arguments)
    run("render", *arguments, "-o", "f.ass")
    player = Player("f.ass", 384, 384)
    for band, color in enumerate(COLORS):
        played = np.stack([player.mask(100 * frame, color) for frame in range(4)])
        assert overlap(played, painted_band(painted, band)) >= 0.97


@pytest.mark.parametrize("name, rate", [("23.976", Fraction(24000, 1001)), ("24", 24), ("25", 25), ("30", 30),
                                        ("29.97", Fraction(30000, 1001)), ("59.94", Fraction(60000, 1001))])
def test_each_video_frame_shows_its_own_drawing_alone(name, rate):
    clip = [*SMALL, *BANDS, "--fps", name, "--set", f"fps={name}", "--set", f"duration={7 / float(rate)}"]
    run("render", *clip, "-o", "once.ass")
    run("render", *clip, *sets("ass.start=3601.5", "ass.duration=4"), "-o", "f.ass")

    def shown(player, milliseconds):
        return [(piece.color, piece.area, piece.cover.tobytes()) for piece in player.pieces(milliseconds)]

    once = Player("once.ass", 64, 64)
    drawings = [shown(once, int(1000 * frame / Fraction(rate))) for frame in range(7)]
    assert all(0 < len(drawing) <= 3 and drawings.count(drawing) == 1 for drawing in drawings)
    player = Player("f.ass", 64, 64)
    first, count = math.ceil(Fraction("3601.5") * rate), round(4 * rate)
    for frame in range(-1, count + 1):
        time = 1000 * (first + frame) / Fraction(rate)
        for rounded in (math.floor(time), math.ceil(time)):
            assert shown(player, rounded) == (drawings[frame % 7] if 0 <= frame < count else []), frame


def test_position_video_size_and_layer():
    run("render", *SMALL, *BANDS, "-o", "alone.ass")
    alone = Player("alone.ass", 64, 64).mask(0, COLORS[0])
    for position, (left, top) in [("auto", (128, 58)), ("[200,30]", (200, 30))]:
        options = sets("ass.video_size=[320,180]", f"ass.position={position}", "ass.layer=7")
        run("render", *SMALL, *BANDS, *options, "-o", "f.ass")
        placed = Player("f.ass", 320, 180).mask(0, COLORS[0])
        assert placed.sum() == alone.sum() and (placed[top:top + 64, left:left + 64] == alone).all()
        assert {event[0] for event in events()} == {"Dialogue: 7"}


def test_events_look_the_same_when_pasted_under_another_style():
    run("render", *SMALL, *BANDS, "-o", "f.ass")
    Path("pasted.ass").write_text(re.sub("Style: Brazier.*\n", "", Path("f.ass").read_text()))
    assert (Player("pasted.ass", 64, 64).picture(0) == Player("f.ass", 64, 64).picture(0)).all()


def test_events_stay_upright_when_pasted_under_a_tilted_style():
    run("render", *SMALL, *BANDS, "-o", "f.ass")
    tilted, count = re.subn("(Style: Brazier,.*,100,100,0),0,", r"\1,25,", Path("f.ass").read_text())
    Path("pasted.ass").write_text(tilted)
    assert count == 1 and (Player("pasted.ass", 64, 64).picture(0) == Player("f.ass", 64, 64).picture(0)).all()


def test_drawn_fuel_is_written_once_and_lies_on_top_of_fire_and_background():
    arguments = ["title", "--text", "HOT", "--size", "160x96", *BANDS, *sets("fuel.color=white", "background=#203040")]
    run("render", *arguments, "--set", "ass.duration=2", "-o", "f.ass")
    assert sum("HFFFFFF" in event[9] for event in events()) == 1
    picture = Player("f.ass", 160, 96).picture(1500)
    assert tuple(picture[0, 0]) == (0x20, 0x30, 0x40)
    assert overlap(picture.min(axis=-1) > 128, pictures(*arguments)[0, ..., :3].min(axis=-1) > 128) > 0.9


def test_glow_is_a_blurred_border_that_leaves_the_flame_sharp():
    run("render", *SMALL, *BANDS, "-o", "plain.ass")
    run("render", *SMALL, *BANDS, *sets("glow.strength=0.6", "glow.color=#102030"), "-o", "f.ass")
    player = Player("f.ass", 64, 64)
    assert [(p.color, p.opacity) for p in player.pieces(0) if p.kind == BORDER] == [((16, 32, 48), pytest.approx(0.6))]
    assert (player.mask(0, COLORS[0]) == Player("plain.ass", 64, 64).mask(0, COLORS[0])).all()


def test_empty_frames_have_no_events():
    run("render", "burst", "--size", "64x64", "--fps", "10", "-o", "f.ass")
    player = Player("f.ass", 64, 64)
    assert not list(player.pieces(0)) and list(player.pieces(300))
    assert all("}m " in event[9] for event in events())


def test_max_bytes_holds_drawings_and_leaves_no_gap():
    run("render", *SMALL, "-o", "f.ass")
    limit = Path("f.ass").stat().st_size // 3
    assert "drawings a second" in run("render", *SMALL, "--max-bytes", limit, "-o", "f.ass").stderr
    assert Path("f.ass").stat().st_size <= limit
    player = Player("f.ass", 64, 64)
    assert all(player.render(time) for time in range(0, 1900, 33))


def test_a_rate_that_the_clock_cannot_tell_apart_is_refused():
    assert "at most 100" in refusal("render", *SMALL, "--fps", "120", "-o", "f.ass")
