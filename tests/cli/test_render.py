"""`brazier render` whatever the format, and the formats that hold no timing."""
import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from program import SOFT_FIRE, animation, field, pictures, piped, refusal, rgba, run, sets

SHORT = ["--size", "45x38", "--fps", 20, "--duration", 0.6]
SOFT = [*SOFT_FIRE, *SHORT]
ENGINES = ["pixel", "retro", "contour", "droplets"]


def raw(*arguments):
    return piped(*arguments, size=(45, 38))


@pytest.mark.parametrize("preset", ENGINES)
def test_a_sequence_holds_the_raw_frames(preset):
    frames = raw(preset, *SHORT)
    assert len(frames) == 12 and not np.array_equal(frames[0], frames[1])
    assert np.array_equal(pictures(preset, *SHORT), frames)


def test_a_still_is_the_first_frame_asked_for():
    run("render", *SOFT, "--frames", "5:", "-o", "f.png")
    assert os.listdir() == ["f.png"]
    assert np.array_equal(rgba("f.png"), raw(*SOFT)[5])


@pytest.mark.parametrize("style", ["smooth", "pixel"])
def test_clear_pixels_have_the_colour_of_the_flames_edge(style):
    frames = raw("contour", *SHORT, *sets('paint.palette=["none","#ff4000"]', f"paint.style={style}"))
    assert (frames[..., 3] == 0).any() and (frames[..., :3] == [255, 64, 0]).all()


def test_a_picture_is_indexed_where_that_loses_nothing():
    run("render", "contour", *SHORT, "-o", "flat.png")
    run("render", "contour", *SHORT, *sets("glow.strength=0.5"), "-o", "glowing.png")
    assert [Image.open(name).mode for name in ("flat.png", "glowing.png")] == ["P", "RGBA"]


@pytest.mark.parametrize("pattern, names", [
    ("f_%04d.png", ["f_0009.png", "f_0010.png"]),
    ("%d.png", ["10.png", "9.png"]),
    ("100%_%s_%02d.png", ["100%_%s_09.png", "100%_%s_10.png"]),
    ("100%.png", ["100%.png"]),
    ("50%done.png", ["50%done.png"]),
    ("50%dégradé.png", ["50%dégradé.png"]),
    ("f_%4d.png", ["f_0009.png", "f_0010.png"]),
    ("f_%03dx.png", ["f_009x.png", "f_010x.png"]),
    ("take#2_####.png", ["take#2_0009.png", "take#2_0010.png"]),
    ("f.#.png", ["f.10.png", "f.9.png"]),
    ("C#.png", ["C#.png"]),
    ("f_%04d.svg", ["f_0009.svg", "f_0010.svg"]),
    ("my%20d.png", ["my%20d.png"]),
    ("50%done_%010d-a.png", ["50%done_0000000009-a.png", "50%done_0000000010-a.png"]),
])
def test_a_sequence_is_numbered_by_the_frame_of_the_clip(pattern, names):
    run("render", *SOFT, "--frames", "9:11", "-o", pattern)
    assert sorted(os.listdir()) == names


def test_a_numbered_svg_is_the_still_of_its_frame():
    run("render", *SOFT, "--frames", "8:11", "-o", "f_##.svg")
    run("render", *SOFT, "--frames", "9:10", "-o", "still.svg")
    assert Path("f_09.svg").read_text() == Path("still.svg").read_text() != Path("f_08.svg").read_text()


def test_a_shorter_sequence_names_what_is_left_of_a_longer_one():
    for number in range(15):
        Path(f"f_{number:02}.png").write_text("old")
    assert "f_12.png to f_14.png are left" in run("render", *SOFT, "-o", "f_%02d.png").stderr
    assert Path("f_14.png").read_text() == "old"
    assert "left from" not in run("render", *SOFT, "--duration", 0.75, "--frames", ":3", "-o", "f_%02d.png").stderr


def test_npy_holds_the_field_as_the_engine_made_it():
    cells = field("retro", *SHORT, *sets("cell=4"))
    assert (cells.dtype, cells.shape) == (np.uint8, (12, 10, 12)) and cells.any()
    values = field("contour", *SHORT, *sets("cell=1", "noise.formula=x"))
    assert (values.dtype, values.shape) == (np.float32, (12, 38, 45))
    assert (np.diff(values, axis=2) > 0).all() and np.ptp(values, axis=1).max() == 0


@pytest.mark.parametrize("keys", [[], ["loop=false"], ["burn.ignite=0.2"], ["burn.ignite=0.1", "burn.die=0.3"]])
@pytest.mark.parametrize("preset", ENGINES)
def test_parts_of_a_clip_add_up_to_the_whole(preset, keys):
    clip = [preset, *SHORT, *sets(*keys)]
    parts = [raw(*clip, "--frames", span) for span in (":5", "5:11", "11:")]
    assert np.array_equal(np.concatenate(parts), raw(*clip))


@pytest.mark.parametrize("clip", [["pixel"], ["retro", *SHORT], ["retro", *SHORT, *sets("heat.rate=7")],
                                  ["campfire", "--size", "96x400", "--duration", 0.5],
                                  ["retro", *SHORT, "--duration", 0.1]])
def test_a_loop_kept_from_the_run_in_equals_one_simulated_afresh(clip):
    whole = field(*clip)
    half = len(whole) // 2
    assert np.array_equal(np.concatenate([field(*clip, "--frames", span) for span in (f":{half}", f"{half}:")]), whole)


def test_a_late_part_of_a_long_clip_is_as_in_the_whole():
    clip = ["retro", *SHORT, "--duration", 10]
    assert np.array_equal(field(*clip, "--frames", "150:153"), field(*clip)[150:153])


def test_parts_of_a_gif_share_their_colours_with_the_whole():
    run("render", *SOFT, "--background", "blue", "-o", "whole.gif")
    run("render", *SOFT, "--background", "blue", "--frames", "4:9", "-o", "part.gif")
    assert np.array_equal(animation("part.gif")[0], animation("whole.gif")[0][4:9])


@pytest.mark.parametrize("clip", [SOFT, [*SOFT, "--background", "blue"], ["retro", *SHORT, "--fps", 120]])
def test_neither_threads_nor_company_change_a_byte(clip):
    names = ["f.gif", "f.apng", "f.webp", "f.png", "f.sheet.png", "f.rgba", "f.npy"]
    alone = {}
    for name in names:
        run("render", *clip, "--threads", 1, "-o", name)
        alone[name] = Path(name).read_bytes()
        os.remove(name)
    for threads in (2, 64):
        run("render", *clip, "--threads", threads, *(word for name in names for word in ("-o", name)))
        assert {name: Path(name).read_bytes() for name in names} == alone


def test_layers_that_run_in_on_several_threads_make_the_same_field():
    clip = ["pixel", *sets("flow.layers=4")]
    assert np.array_equal(field(*clip, "--threads", 4), field(*clip, "--threads", 1))


@pytest.mark.parametrize("size", ["1x1", "8192x1", "1x8192"])
def test_the_thinnest_canvases_make_readable_files(size):
    run("render", "contour", "--size", size, "--duration", 0.1, "-o", "f.gif", "-o", "f.apng", "-o", "f.webp")
    width, height = map(int, size.split("x"))
    for name in ("f.gif", "f.apng", "f.webp"):
        assert animation(name)[0].shape == (3, height, width, 4)


def test_endings_may_be_in_capitals_and_a_format_may_be_named():
    run("render", *SOFT, "-o", "F.GIF")
    run("render", *SOFT, "-o", "animated.png", "--format", "APNG")
    assert Image.open("F.GIF").format == "GIF" and Image.open("animated.png").n_frames == 12


def test_standard_output_holds_the_file_and_nothing_else():
    piped = run("render", *SOFT, "-o", "-", "--format", "gif", "-o", "f.gif", text=False).stdout
    assert piped == Path("f.gif").read_bytes()


def test_seeds_make_a_set_of_different_fires():
    run("render", *SOFT, "--seeds", "1:4", "-o", "torch_{seed}.sheet.png")
    assert sorted(os.listdir()) == [f"torch_{seed}.sheet.{kind}" for seed in (1, 2, 3) for kind in ("json", "png")]
    assert len({path.read_bytes() for path in Path().glob("*.png")}) == 3
    run("render", *SOFT, "--seed", 3, "-o", "alone_{seed}.sheet.png")
    assert Path("alone_3.sheet.png").read_bytes() == Path("torch_3.sheet.png").read_bytes()


def test_seeds_reach_layers_that_have_their_own():
    run("render", "icon", "--size", 32, "--seeds", "1:4", "-o", "{seed}.png")
    assert len({path.read_bytes() for path in Path().glob("*.png")}) == 3


def test_an_empty_clip_says_so_and_a_layer_of_smoke_is_not_told_to_burn():
    assert "nothing burns" in run("render", "retro", *SHORT, *sets("strength=0"), "-o", "f.gif").stderr
    assert "lower the level" not in run("render", "chimney", *SHORT, *sets("loop=false"), "-o", "f.svg").stderr


def test_the_readmes_first_command_gives_no_warning():
    assert "warning" not in run("render", "campfire", "-o", "fire.gif", "-o", "fire.svg").stderr


def test_the_last_seed_can_be_reached():
    run("render", *SOFT, "--seeds", "4294967295:4294967296", "-o", "{seed}.png")
    assert os.listdir() == ["4294967295.png"]


@pytest.mark.parametrize("arguments, cause", [
    (["-o", "f.fire"], "cannot tell the format of f.fire"),
    (["-o", "f.DPX"], "does not write .dpx files; for compositing"),
    (["-o", "f.avif"], "does not write .avif files"),
    (["-o", "f_%04d.gif"], "asks for numbered frames, but GIF holds the whole clip"),
    (["-o", "f_##.svg", "--max-bytes", "1M"], "is a sequence"),
    (["-o", "-"], "name its format"),
    (["-o", "f", "--format", "fire"], 'no format "fire"'),
    (["-o", "f", "--format", "bmp"], "does not write .bmp files"),
    (["-o", "nowhere/f.gif"], "no folder nowhere"),
    (["-o", "folder.gif"], "is a folder"),
    (["-o", "./old.apng"], "would both write"),
    (["-o", "f_%d.png", "-o", "f_3.png"], "would both write f_3.png"),
    (["-o", "f.sheet.png", "-o", "f.sheet.json"], "would both write f.sheet.json"),
    (["--frames", "3:3"], "not a part of the clip"),
    (["--frames", "0:13"], "which is 0:12"),
    (["--frames", "7"], "expected A:B"),
    (["--max-bytes", "lots"], "expected a size"),
    (["--max-bytes", "1M", "-o", "f.npy"], "nothing to give up"),
    (["--seeds", "1:3"], "put {seed} in the name"),
    (["--seeds", "3:3"], "1:9 for 1 to 8"),
    (["--seeds", "0:4000000000"], "from 1 to 10000 seeds"),
    (["--seeds", "1:2", "--seed", "1"], "excludes"),
    (sets("engine=flow", "tile=true", "flow.direction=90"), "flow.direction"),
])
def test_a_refusal_names_its_cause_and_touches_nothing(arguments, cause):
    os.mkdir("folder.gif")
    Path("old.apng").write_text("old")
    assert cause in refusal("render", *SOFT, "-o", "old.apng", *arguments)
    assert Path("old.apng").read_text() == "old"
