"""Animations, numbered frames, sheets and videos as fuel."""
import json
import os
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

from fuel import NO_FLAMES
from media import ffmpeg
from program import overlap, peak_megabytes, pictures, refusal, run, sets

FRAMES = 6
BARE = ["contour", "--size", "64x48", "--fps", "10", "--duration", "1.2", "--quiet", *NO_FLAMES]
AS_DRAWN = sets("fuel.fit=cover")


def walk(count=FRAMES, paper=(0, 0, 0, 0)):
    frames = [Image.new("RGBA", (64, 48), paper) for _ in range(count)]
    for number, frame in enumerate(frames):
        left = 4 + 8 * (number % FRAMES)
        ImageDraw.Draw(frame).rectangle((left, 8 + 4 * (number % 3), left + 15, 39), fill="#ff8000")
    return frames


def animation(name, **options):
    first, *rest = walk()
    first.save(name, save_all=True, append_images=rest, **{"duration": 100, **options})
    return [name]


def numbered(pattern="walk_%02d.png", start=0, frames=None):
    for number, frame in enumerate(frames or walk()):
        frame.save(pattern % (start + number))
    return [pattern]


def video(name, options, frames=None):
    [pattern] = numbered("for_video_%d.png", 0, frames)
    ffmpeg(f"-framerate 10 -i {pattern} {options} {name}")
    return [name]


def grid():
    sheet = Image.new("RGBA", (4 * 64, 2 * 48))
    for number, frame in enumerate(walk()):
        sheet.paste(frame, (number % 4 * 64, number // 4 * 48))
    sheet.save("grid.png")
    return ["grid.png", "--set", "fuel.grid=[4,2]"]


def atlas(name="walk.sheet.png", **more):
    """Trimmed frames, every other one turned, with names that sort out of order."""
    sheet, entries = Image.new("RGBA", (40 * FRAMES, 40)), {}
    for number, frame in enumerate(walk()):
        left, top, right, bottom = frame.getbbox()
        part, size = frame.crop(frame.getbbox()), {"w": right - left, "h": bottom - top}
        sheet.paste(part.rotate(-90, expand=True) if number % 2 else part, (40 * number, 0))
        entries[f"f{8 + number}"] = {"frame": {"x": 40 * number, "y": 0, **size}, "rotated": number % 2 == 1,
                                     "spriteSourceSize": {"x": left, "y": top, **size},
                                     "sourceSize": {"w": 64, "h": 48}}
    sheet.save("walk.sheet.png")
    Path("walk.sheet.json").write_text(json.dumps({"frames": entries, "meta": {"image": "walk.sheet.png"}, **more}))
    return [name]


def phaser(key, numbers, repeat):
    return {"key": key, "repeat": repeat, "frameRate": 10, "frames": [{"frame": f"f{8 + n}"} for n in numbers]}


SOURCES = {
    "apng": lambda: animation("a.png"),
    "apng that clears": lambda: animation("a.png", disposal=1, blend=1),
    "apng that restores": lambda: animation("a.png", disposal=2, blend=1),
    "gif": lambda: animation("a.gif", disposal=2),
    "webp": lambda: animation("a.webp", lossless=True),
    "slow webp at another pace": lambda: animation("a.webp", lossless=True, duration=700) + sets("fuel.fps=10"),
    "numbered": numbered,
    "numbered from 1001": lambda: numbered("shot.%d.tga", 1001),
    "grid": grid,
    "sheet": atlas,
    "atlas": lambda: atlas("walk.sheet.json"),
    "looping animation": lambda: atlas(anims=[phaser("ignite", [2], 0), phaser("loop", range(FRAMES), -1)]),
    "vp9": lambda: video("a.webm", "-c:v libvpx-vp9 -lossless 1 -pix_fmt yuva420p"),
    "prores": lambda: video("a.mov", "-c:v prores_ks -profile:v 4444"),
}


def masks(*arguments):
    return pictures(*BARE, "--image", *arguments)[..., 3] >= 128


def walk_masks(times=2):
    return np.stack([np.asarray(frame)[..., 3] >= 128 for frame in walk()] * times)


@pytest.mark.parametrize("kind", SOURCES)
def test_every_kind_plays_the_same_frames_and_repeats(kind):
    assert (masks(*SOURCES[kind](), *AS_DRAWN) == walk_masks()).all()


def test_all_frames_share_one_fitting_and_an_opaque_video_is_a_matte():
    found = masks(*numbered())
    rows, columns = np.nonzero(found.any(axis=0))
    assert rows.max() - rows.min() + 1 == 20 and abs(columns.min() + columns.max() - 63) <= 1
    assert all(np.diff([np.nonzero(frame)[1].mean() for frame in found[:FRAMES]]) > 4)
    for name, codec in [("a.mp4", "-crf 5"), ("a.avi", "-c:v mpeg4 -q:v 1 -bf 2")]:
        matte = masks(*video(name, f"{codec} -pix_fmt yuv420p", frames=walk(paper="black")))
        assert overlap(matte, found) > 0.75


def test_frames_keep_their_own_times():
    found = masks(*animation("a.png", duration=[300, 100, 100, 100, 100, 500]), *AS_DRAWN)
    assert (found == walk_masks()[[0, 0, 0, 1, 2, 3, 4, 5, 5, 5, 5, 5]]).all()


@pytest.mark.parametrize("name", ["own.gif", "own.apng", "own.webp", "own.sheet.png", "own_%03d.png", "own.webm"])
def test_our_own_files_come_back_frame_for_frame(name):
    clip = ["--fps", "30", "--duration", "0.2"]
    run("render", *BARE, "--image", *numbered(), *AS_DRAWN, *clip, "-o", name)
    assert (masks(name, *AS_DRAWN, *clip) != walk_masks(1)).mean() < 0.002


def test_a_length_that_does_not_divide_the_loop_gives_one_that_does():
    def warning(*flags):
        return run("render", *BARE, "--image", "a.png", *flags, "-o", "f.npy").stderr

    animation("a.png")
    duration = re.search(r"lasts 0.6 s.*duration = ([\d.]+)", warning("--duration", "2"))[1]
    assert duration == "1.8" and "divide" not in warning("--duration", duration)
    assert "divide" not in warning("--duration", "2", "--set", "loop=false")


def refused(*source, **options):
    return refusal("render", *BARE, "--image", *source, "-o", "f.gif", **options)


def test_bad_sequences():
    assert "there are no frames of walk_%02d.png" in refused("walk_%02d.png")
    numbered()
    Image.new("RGBA", (9, 9)).save("walk_03.png")
    assert "walk_03.png is 9x9 pixels" in refused("walk_%02d.png")


def test_each_drawing_is_held_until_the_next():
    for number, frame in enumerate(walk()):
        frame.save(f"twos_{1 + 2 * number:04}.png")
    assert (masks("twos_%04d.png", *AS_DRAWN) == walk_masks(1).repeat(2, axis=0)).all()
    numbered()
    os.remove("walk_03.png")
    assert "there is no walk_03.png" in run("render", *BARE, "--image", "walk_%02d.png", "-o", "f.npy").stderr


def test_a_looping_presets_own_duration_gives_way_but_not_a_typed_one():
    for typed, frames in ([], 18), (["--duration", "1"], 10):
        run("render", "pixel", "--fps", "10", "--image", *animation("a.png", duration=300), *typed, "-o", "f.npy")
        assert len(np.load("f.npy")) == frames


def test_a_gif_needs_no_last_byte():
    whole = Path(animation("a.gif", disposal=2)[0]).read_bytes()
    Path("a.gif").write_bytes(whole[:-1])
    assert (masks("a.gif", *AS_DRAWN) == walk_masks()).all()


@pytest.mark.parametrize("milliseconds, frames", [(100, 18), (500, 30)])
def test_with_no_duration_the_clip_is_whole_laps_of_the_fuel(milliseconds, frames):
    Path("show.toml").write_text('engine = "none"\nsize = [16, 12]\nfps = 10\n')
    said = run("render", "show.toml", "--image", *animation("a.png", duration=milliseconds), "-o", "f.npy").stderr
    assert len(np.load("f.npy")) == frames and "lasts" not in said


@pytest.mark.parametrize("kind", ["apng", "gif", "webp", "vp9", "prores"])
def test_a_damaged_animation_is_refused(kind):
    [name] = SOURCES[kind]()
    whole = Path(name).read_bytes()
    Path(name).write_bytes(whole[:len(whole) * 4 // 5])
    assert f"{name} is damaged" in refused(name)


def test_an_apng_with_a_frame_lost_or_spoilt():
    whole = Path(animation("a.png")[0]).read_bytes()
    Path("a.png").write_bytes(whole[:whole.rindex(b"fcTL") - 4] + whole[-12:])
    assert "it has 5 of its 6 frames" in refused("a.png")
    Path("a.png").write_bytes(whole[:-24] + b"?" + whole[-23:])
    assert "checksum is wrong in frame 6" in refused("a.png")


def test_a_video_needs_ffmpeg():
    result = run("render", *BARE, "--image", *SOURCES["prores"](), "-o", "f.gif", code=1, env={"PATH": ""})
    assert "a.mov is a video and needs the ffmpeg program" in result.stderr


@pytest.mark.parametrize("text, message", [
    ("{", "parse error"), ("{}", '"frames" is missing'), ('{"frames": []}', "it has no frames"),
    ('{"frames": [{"frame": {"x": 0, "y": 0, "w": -4, "h": 4}}]}', '"w" is "-4"'),
    ('{"frames": [{"frame": {"x": 900, "y": 0, "w": 4, "h": 4}}]}', "frame 1 lies outside"),
    ('{"frames": {}, "animations": {"a": ["gone"]}}', 'no frame "gone"')])
def test_a_bad_atlas(text, message):
    atlas()
    Path("walk.sheet.json").write_text(text)
    assert message in refused("walk.sheet.png") and "walk.sheet.json" in refused("walk.sheet.png")


def test_a_sheet_needs_an_atlas_or_a_grid_that_fits():
    atlas()
    os.remove("walk.sheet.json")
    assert "needs its atlas, or its columns and rows in fuel.grid" in refused("walk.sheet.png")
    assert "does not divide into 7 columns" in refused("walk.sheet.png", "--set", "fuel.grid=[7,1]")


def test_no_output_replaces_a_frame_a_video_or_an_atlas():
    for source, output in [(numbered(), "walk_04.png"), (SOURCES["prores"](), "a.mov"),
                           (atlas("walk.sheet.json"), "walk.sheet.png")]:
        before = Path(output).read_bytes()
        refusal("render", *BARE, "--image", *source, "-o", output)
        assert Path(output).read_bytes() == before


def test_a_palette_that_moves_says_so():
    frames = [Image.new("RGB", (2, 1), color) for color in ("red", "blue")]
    frames[0].save("a.gif", save_all=True, append_images=frames[1:])
    result = run("palettes", "a.gif")
    assert "a.gif moves" in result.stderr and result.stdout.startswith("#ff0000ff")


@pytest.mark.memory
def test_memory_does_not_grow_with_a_videos_length():
    def peak(seconds):
        ffmpeg(f"-f lavfi -i testsrc=s=256x256:r=30:d={seconds} -c:v rawvideo -pix_fmt bgr24 a.avi")
        return peak_megabytes("render", *BARE, "--image", "a.avi", "--duration", seconds, "-o", "f.npy")

    assert peak(12) - peak(2) < 10
