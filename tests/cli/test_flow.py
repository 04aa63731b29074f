"""How flames look, mostly the flow engine's: large, blurred, in the wind, on awkward canvases, and in the presets."""
import os
from pathlib import Path

import numpy as np
import pytest

from program import field, peak_megabytes, piped, run, sets

QUICK = ["--fps", 30, "--duration", 0.2, *sets("sparks.rate=0", "loop=false")]


def test_a_flame_has_no_saw_teeth():
    """They would be bends along its way that come round every six rows, as the noise's exact rows do."""
    heat = field("toon", "--size", "200x720", *QUICK, "--frames", "0:1", *sets("cell=1", "fuel.size=[0.15, 0.17]"))[0]
    spectrum = np.abs(np.fft.rfft(np.diff(heat, 2, axis=0), 720, axis=0)).sum(axis=1)
    assert spectrum[116:125].max() < 1.5 * np.median(spectrum[90:150])


def test_the_pixel_style_keeps_its_blocks_on_a_large_canvas():
    tall = ["--size", "24x724", *QUICK, "--frames", "0:1"]
    assert field(*tall).shape == (1, 724, 24)
    assert field(*tall, *sets("paint.style=pixel")).shape == (1, 242, 8)


NARROW = ["campfire", *QUICK, "--frames", "0:1", *sets("fuel.shape=disc", "fuel.size=[0.14, 0.1]", "flow.height=0.3")]


def test_a_large_flame_is_the_same_fire_with_edges_as_crisp_as_a_small_one():
    small, large = (field(*NARROW, "--size", f"{rows // 4}x{rows}")[0] for rows in (360, 1440))
    assert large.shape == (1440, 360)
    shrunk = large.reshape(360, 4, 90, 4).mean(axis=(1, 3))
    assert np.corrcoef(shrunk.ravel(), small.ravel())[0, 1] > 0.9
    assert shrunk.sum() == pytest.approx(small.sum(), rel=0.2)
    # Enlarged, an edge would have a quarter of its slope in each pixel.
    steepest = [np.percentile(np.abs(np.diff(heat))[heat[:, 1:] > 0], 99.5) for heat in (small, large)]
    assert steepest[1] > 0.45 * steepest[0]


@pytest.mark.parametrize("key", ["seed=1", "flow.direction=90", "flow.outward=true", "tile=true", "flow.shutter=0.3"])
def test_a_large_loop_closes_and_any_part_of_it_is_the_same(key):
    loop = ["campfire", "--size", "64x400", "--duration", 0.2, *sets("flow.height=0.1", "flow.speed=2", key)]
    assert "does not close" not in run("render", *loop, "--threads", 1, "-o", "whole.npy").stderr
    whole = np.load("whole.npy")
    assert whole.max() > 0.3 and np.array_equal(field(*loop, "--frames", "4:6"), whole[4:6])


def test_the_shutter_blurs_along_the_motion_and_leaves_the_fire_as_it_was():
    crisp, blurred = (field("campfire", "--size", 160, *QUICK, *sets(f"flow.shutter={share}")) for share in (0, 1))
    along, across = (np.square(np.diff(blurred, axis=axis)).sum() / np.square(np.diff(crisp, axis=axis)).sum()
                     for axis in (1, 2))
    assert along < 0.8 and along < across
    assert blurred.sum() == pytest.approx(crisp.sum(), rel=0.05)
    assert np.corrcoef(blurred[-1].ravel(), crisp[-1].ravel())[0, 1] > 0.95


def test_wind_along_the_flames_changes_their_length_or_says_why_it_does_not():
    jet = ["--size", "112x48", *QUICK, *sets("flow.direction=90", "flow.height=1.2", "flow.speed=5", "fuel.shape=disc",
                                             "fuel.position=[0.25, 0.5]", "fuel.size=[0.95, 0.13]")]
    behind, calm, ahead = (field(*jet, *sets(f"wind={wind}"))[:, :, 70:].sum() for wind in (0.4, 0, -0.4))
    assert behind > 1.3 * calm > 1.3 * 1.3 * ahead
    assert "flow.stretch" in run("render", *jet, *sets("wind=0.4", "flow.stretch=0"), "-o", "f.npy", code=2).stderr


@pytest.mark.parametrize("name", ["blue", "rainbow"])
@pytest.mark.parametrize("wind", [0.4, -1.3])
def test_the_heat_buffer_leans_with_no_stripes(name, wind):
    windy = field(name, "--duration", 0.4, *sets(f"wind={wind}")).astype(float)
    assert np.mean(np.diff(windy, axis=1)[:, :, 1:] * np.diff(windy, axis=2)[:, 1:]) * wind > 0

    def stripes(heat):
        spectrum = np.abs(np.fft.rfft(heat[:, :-12] * np.hanning(heat.shape[1] - 12)[:, None], axis=1)) ** 2
        return spectrum[:, 2 * spectrum.shape[1] // 3:].sum()

    # Stripes are what whole cells give: the calm fire, with each row moved by the nearest whole number of them.
    calm = field(name, "--duration", 0.4).astype(float)
    jagged = np.stack([np.roll(calm[:, y], round(-wind * y), axis=1) for y in range(calm.shape[1])], axis=1)
    assert stripes(windy) < stripes(jagged) / 3


BANNER = ["--size", "468x20", "--duration", 0.2, *sets("flow.layers=1", "flow.speed=3", "flow.tongues=0.3")]


@pytest.mark.memory
def test_a_slanting_banner_takes_little_more_memory_than_an_upright_one():
    upright, slanting = (peak_megabytes("render", *BANNER, *sets(f"flow.direction={degrees}"),
                                        "-o", os.devnull, "--format", "rgba") for degrees in (0, 30))
    assert slanting < 2 * upright


@pytest.mark.parametrize("degrees", [30, -130])
def test_a_wound_banner_closes_and_burns_evenly_all_along(degrees):
    bar = sets("fuel.shape=bar", "fuel.size=[7, 0.15]", "fuel.position=[0.5, 0.5]", f"flow.direction={degrees}",
               "flow.height=0.25", "flow.tongues=0.1", "flow.speed=1")
    assert "does not close" not in run("render", *BANNER, "--size", "160x20", *bar, "-o", "f.npy").stderr
    heat = np.load("f.npy").mean(axis=0)
    stretches = heat[:, 20:140].reshape(20, 6, 20).sum(axis=(0, 2))
    assert stretches.min() > 0.6 * stretches.max()
    assert (heat[:9].sum() > heat[11:].sum()) == (degrees == 30)


def test_a_low_canvas_is_simulated_with_the_rows_that_are_asked_for():
    def low(height, rows):
        return field("campfire", "--size", f"64x{height}", *QUICK, *sets(f"flow.min_rows={rows}"))

    assert np.array_equal(low(48, "auto"), low(48, 160))
    assert np.array_equal(low(48, 48), low(48, 1))
    assert not np.array_equal(low(48, 48), low(48, 49))
    assert low(48, 1).sum() == pytest.approx(low(48, 160).sum(), rel=0.25)
    assert np.array_equal(low(160, 1), low(160, 160))


def test_outlines_leave_out_the_fine_detail_unless_a_cell_is_given():
    tall = ["render", *NARROW, "--size", "120x724", "--format", "svg", "-o", "-"]
    auto, coarse, fine = (run(*tall, *sets(f"cell={cell}")).stdout for cell in ("auto", 3, 1))
    assert auto == coarse != fine


def test_a_formula_burns_a_given_fuel_however_it_is_spelt():
    def burnt(formula):
        disc = sets("fuel.shape=disc", "fuel.size=[0.2, 0.2]", "fuel.position=[0.25, 0.8]")
        return field("wall", "--size", 48, *QUICK, *disc, *sets(f"noise.formula={formula}"))

    wall = burnt("(noise + ramp) / 2")
    assert wall[:, :, :24].max() > 0.6 and wall[:, :, 28:44].max() == 0
    for same in ["(noise+ramp)/2", "0.5 * ramp + noise / 2", "min(6 * plume, 1.3 * noise + 0.5 * plume - 0.38)"]:
        assert np.allclose(burnt(same), wall, atol=1e-5)
    assert burnt("noise * ramp").sum() < wall.sum()


def test_the_shortest_volume_recipes_are_the_good_ones():
    Path("bare.toml").write_text('engine = "volume"\nloop = false')

    def pixels(*keys):
        return piped("--fps", 10, "--frames", "3:5", *sets(*keys), "bare.toml", size=(32, 32)).tobytes()

    assert pixels() == pixels("paint.palette=flame") != pixels("paint.palette=fire")
    assert pixels("volume.blast=0.35") == pixels("volume.blast=0.35", "volume.billow=1", "volume.depth=0.1",
                                                 "smoke.amount=1", "smoke.life=1.9")
    assert max(pixels("volume.brightness=0")[3::4]) > 128


def share_of_commonest_colour(picture):
    pixels = picture.view(np.uint32)
    return np.unique(pixels, return_counts=True)[1].max() / pixels.size


def test_highlights_roll_off_on_a_large_canvas():
    [frame] = piped("inferno", *QUICK, "--frames", "0:1", size=(160, 1080))
    assert share_of_commonest_colour(frame[-216:]) < 0.08


@pytest.mark.parametrize("name, size, keys", [
    ("inferno", "64x1080", ["flow.layers=4"]), ("campfire", "64x64", []),
    ("campfire", "64x64", ["flow.layers=1", "flow.flicker=1", "flow.softness=0"])])
def test_the_field_never_clips(name, size, keys):
    assert 0.85 < field(name, "--size", size, *QUICK, "--frames", "0:2", *sets(*keys)).max() < 1


def test_a_stinger_keeps_its_highlights():
    [frame] = piped("stinger", "--fps", 10, "--frames", "10:11", size=(96, 720))
    assert share_of_commonest_colour(frame[360:]) < 0.05


def test_a_fast_calm_flame_is_one_cone():
    """Long steps would stamp the fuel again and again, and the heat would fall in stairs."""
    heat = field("--size", "90x360", *QUICK, "--frames", "0:1", *sets(
        "fuel.shape=disc", "fuel.position=[0.5, 0.8]", "fuel.size=[0.11, 0.12]", "flow.height=0.25", "flow.speed=2.5",
        "flow.softness=0.02", "flow.tongues=0.5", "flow.turbulence=0", "flow.breakup=0", "flow.flicker=0",
        "flow.layers=1", "flow.skin=0"))[0, :288, 45]
    rises = np.diff(heat[heat > 0.1])
    assert len(rises) > 50 and rises.max() < 3 * rises.mean()


def test_a_calm_flame_has_a_crisp_edge_on_a_large_canvas():
    def steepest(*keys):
        calm = sets("fuel.shape=disc", "fuel.size=[0.1, 0.2]", "flow.layers=1", "flow.detail=0", "flow.turbulence=0.1",
                    "flow.breakup=0.1", "flow.tongues=0.4", "cell=1", *keys)
        return np.abs(np.diff(field("--size", "270x1080", *QUICK, "--frames", "0:1", *calm)[0, 780:860])).max()

    assert steepest() > 1.5 * steepest("flow.skin=0")


def colours_of(name, size):
    [frame] = piped(name, "--background", "black", "--frames", "0:1", *sets("loop=false"), size=size)
    return frame[..., :3].astype(int)


def test_a_candle_has_a_blue_foot_and_then_a_dark_zone_under_its_light():
    middle = colours_of("candle", (100, 200))[:, 50]
    foot = np.argmax(middle[:, 2] - middle[:, 0])
    body = np.argmax(middle.sum(axis=1))
    assert middle[foot, 2] > 100 + middle[foot, 0] and middle[body].min() > 200 and body < foot
    assert middle[body:foot].max(axis=1).min() < 0.75 * middle[foot].max()


def test_a_gas_jet_has_a_bright_cone_inside_a_dim_veil():
    green = colours_of("gas", (384, 192))[:, 192, 1]
    tip = np.argmax(green > 190)
    assert 0 < tip and np.count_nonzero((green[:tip] > 30) & (green[:tip] < 110)) > 20
    assert green[tip:tip + 20].min() < 0.75 * green.max()


def test_a_burst_does_not_pinch_at_its_middle():
    """Where tongues met like petals, a cell would differ from its neighbours as much as it does at a flame's edge."""
    heat = field("--size", 192, *QUICK, *sets("flow.outward=true", "flow.height=0.3", "flow.flicker=0.7"))
    rough = np.abs(np.diff(heat, axis=2))
    assert rough[:, 93:99, 93:99].mean() < rough[:, 76:116, 76:116].mean()


def test_a_slash_tapers_and_its_grain_runs_along_the_swing():
    heat = field("slash", "--size", 192, "--frames", "8:9")[0]
    angles, radii = np.meshgrid(np.radians(np.arange(-110, 40, 1.0)), np.arange(20, 90))
    arc = heat[np.rint(105 - radii * np.cos(angles)).astype(int), np.rint(96 + radii * np.sin(angles)).astype(int)]
    widths = (arc > 0.15).sum(axis=0)
    widths = widths[widths > 0]
    assert widths[:len(widths) // 4].mean() < 0.6 * widths[-len(widths) // 3:].mean()
    body = arc[22:42, 90:140]
    assert np.abs(np.diff(body, axis=0)).mean() > 1.5 * np.abs(np.diff(body, axis=1)).mean()


def test_a_frame_has_no_dark_bar():
    [frame] = piped("frame", "--background", "white", *QUICK, "--frames", "0:1", size=(160, 104))
    red, _, blue, _ = frame.reshape(-1, 4).T
    assert red.min() > 220 and blue.min() < 50


@pytest.mark.parametrize("palette", ["fire", "ember", "flame", "candle"])
def test_no_warm_palette_is_pink_on_white(palette):
    [frame] = piped("campfire", "--background", "white", "--palette", palette, *QUICK, "--frames", "0:1", size=(96, 96))
    red, green, blue = frame.reshape(-1, 4)[:, :3].T.astype(int)
    is_veiled = (blue > 100) & (red > blue + 40)
    assert ((green - blue)[is_veiled] > 0.15 * (red - blue)[is_veiled]).mean() > 0.98


def test_an_explosion_has_form_in_its_first_frames():
    heat = field("explosion", "--size", 96, "--frames", "2:3")[0]
    assert np.mean(heat[heat > 0.5] > 0.93) < 0.1
