"""Pictures and videos behind the fire, with whichever ffmpeg is first on the PATH."""
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from media import MPEG4, bars, beats, counting, ffmpeg, numbers_in, onsets, samples, save_sound, streams
from program import ROOT, peak_megabytes, pictures, refusal, run, sets

BARE = ["bare.toml", "--quiet"]


@pytest.fixture(autouse=True)
def recipe_that_shows_the_backdrop_alone(in_empty_folder):
    Path("bare.toml").write_text('version = 2\nengine = "none"\n')


def numbers(name, *arguments):
    return numbers_in(pictures(*BARE, "--backdrop", name, *arguments))


def shape_of(name):
    video = streams(name)["video"]
    return video["width"], video["height"], video["r_frame_rate"], int(video["nb_frames"])


@pytest.mark.parametrize("name, rate", [("a.mkv", "24000/1001"), ("a.ts", 50)])
def test_a_video_gives_every_frame_once(name, rate):
    assert numbers(counting(name, 13, rate)) == list(range(13))


@pytest.mark.parametrize("name, frames", [("cut-in-open-gop.mp4", 141), ("b-frames.avi", 8)])
def test_odd_videos_are_whole(name, frames):
    said = run("render", "bare.toml", "--backdrop", ROOT / "tests" / "inputs" / name, "-o", "f.rgba").stderr
    assert f"{frames} frames" in said


def test_a_preset_yields_its_size_rate_and_length_and_the_sound_is_kept():
    save_sound("drums.wav", beats(0.4, [0.1, 0.3]))
    counting("a.mp4", 12, "30000/1001", f"-i drums.wav {MPEG4}")
    assert "warning" not in run("render", "wall", "contour", "--backdrop", "a.mp4", "-o", "f.mp4").stderr
    assert shape_of("f.mp4") == (64, 16, "30000/1001", 12)
    assert np.array_equal(samples("f.mp4"), samples("a.mp4"))
    run("render", *BARE, "--backdrop", "a.mp4", "--sound", "none", "-o", "f.mp4")
    assert "audio" not in streams("f.mp4")


def test_what_is_typed_or_saved_stands_and_a_short_video_starts_again_with_its_sound():
    save_sound("drums.wav", beats(0.4, [0.1]))
    counting("a.mkv", 4, 10, f"-i drums.wav {MPEG4} -c:a flac")
    assert numbers("a.mkv", "--fps", 20, "--duration", 0.6) == [0, 0, 1, 1, 2, 2, 3, 3, 0, 0, 1, 1]
    run("render", "contour", "--backdrop", "a.mkv", "--size", 32, "--duration", 1, "-o", "f.mov")
    assert shape_of("f.mov") == (32, 32, "10/1", 10)
    assert onsets(samples("f.mov")) == pytest.approx([0.1, 0.5, 0.9], abs=0.01)
    Path("mine.toml").write_text('size = [8, 8]\nduration = 0.2\nbackdrop = "a.mkv"\n')
    said = run("render", "mine.toml", "-o", "f.rgba").stderr
    assert "8x8, 2 frames" in said and "lasts 0.4 s, and only its first 0.2 are used" in said


def test_a_part_is_found_by_seeking():
    assert numbers(counting("a.mp4", 100, 10, f"{MPEG4} -g 16"), "--frames", "91:94") == [91, 92, 93]


def test_dropped_frames_are_held_at_the_usual_rate():
    frames = np.delete(np.arange(12), [4, 5, 9])
    counting("all.mkv", 12, 25, "-c:v ffv1")
    ffmpeg("-i all.mkv -vf select='not(eq(n,4)+eq(n,5)+eq(n,9))' -c:v ffv1 a.mkv")
    assert numbers("a.mkv") == [frames[frames <= frame].max() for frame in range(12)]


def test_a_turned_video_with_wide_pixels_is_upright_and_square():
    counting("a.mp4", 2, 10, f"{MPEG4} -vf setsar=3/2")
    whole = Path("a.mp4").read_bytes()
    matrix = whole.index(b"tkhd") + 44
    quarter_turn = np.array([0, 1 << 16, 0, -1 << 16, 0], ">i4").tobytes()
    Path("a.mp4").write_bytes(whole[:matrix] + quarter_turn + whole[matrix + 20:])
    frames = pictures(*BARE, "--backdrop", "a.mp4")
    assert frames.shape == (2, 96, 16, 4)
    assert frames[1, 86:, :, 0].min() > 200 and frames[1, :82, :, 0].max() < 50


@pytest.mark.parametrize("size, options", [
    ("32x16", ""), ("1280x16", ""),
    ("32x16", "-vf scale=out_color_matrix=bt709:out_range=pc -colorspace bt709 -color_range pc")])
def test_colours_do_not_shift(size, options):
    Image.new("RGB", (32, 16), (40, 190, 90)).save("green.png")
    ffmpeg(f"-loop 1 -i green.png -frames:v 2 -s {size} -c:v libx264 -pix_fmt yuv420p {options} a.mp4")
    run("render", *BARE, "--backdrop", "a.mp4", "-o", "f.mp4")
    before, after = (np.frombuffer(ffmpeg(f"-i {name} -sws_flags accurate_rnd+full_chroma_int -f rawvideo "
                                          "-pix_fmt rgb24 -"), np.uint8).astype(int) for name in ("a.mp4", "f.mp4"))
    assert np.abs(after - before).max() <= 2


def test_a_picture_gives_its_size_and_covers_any_other():
    picture = np.random.default_rng(1).integers(0, 256, (21, 33, 3), np.uint8)
    Image.fromarray(picture).save("a.png")
    frames = pictures(*BARE, "--backdrop", "a.png", "--fps", 2)
    assert len(frames) == 4 and (frames[..., :3] == picture).all() and (frames[..., 3] == 255).all()
    assert (pictures(*BARE, "--backdrop", "a.png", "--fps", 1, "--size", 21)[0, ..., :3] == picture[:, 6:27]).all()
    Path("a.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="6" height="4">'
                             '<path d="M0 0H3V4H0"/></svg>')
    assert list(pictures(*BARE, "--backdrop", "a.svg", "--fps", 1)[0, 0, :, 3]) == [255, 255, 255, 0, 0, 0]


def test_animations_and_numbered_files_move():
    frames = [Image.fromarray(frame) for frame in bars(6)]
    frames[0].save("a.gif", save_all=True, append_images=frames[1:], duration=[30, 40, 30] * 2)
    assert numbers("a.gif") == list(range(6))
    assert numbers("a.gif", "--fps", 15) == [0, 2, 4]
    for number, frame in enumerate(frames):
        frame.save(f"plate_{number}.png")
    assert numbers("plate_%d.png") == list(range(6))


def test_a_one_shot_keeps_its_pace_and_goes_off_at_its_start():
    ffmpeg("-f lavfi -i color=black:32x32:r=10:d=5 -c:v ffv1 dark.mkv")
    own = pictures("burst", "--size", 32, "--fps", 10)[..., 3].any((1, 2))
    shown = pictures("burst", "--backdrop", "dark.mkv", *sets("start=3"))[..., :3].any((1, 2, 3))
    assert len(shown) == 50 and list(np.flatnonzero(shown)) == list(30 + np.flatnonzero(own))


def test_a_zip_holds_its_backdrop_and_its_sound():
    save_sound("drums.wav", beats(0.4, [0.2]))
    with zipfile.ZipFile("a.zip", "w") as archive:
        archive.writestr("a.toml", 'backdrop = "a.mp4"\nsound = "drums.wav"\n')
        archive.write(counting("a.mp4", 4, 10))
        archive.write("drums.wav")
    Path("a.mp4").unlink()
    Path("drums.wav").unlink()
    run("render", "a.zip", "-o", "f.mov")
    assert shape_of("f.mov") == (64, 16, "10/1", 4)
    assert onsets(samples("f.mov")) == pytest.approx([0.2], abs=0.01)


def test_a_damaged_backdrop_is_refused_before_any_work():
    ffmpeg("-f lavfi -i testsrc2=64x48:r=25:d=2 -c:v libx264 -movflags +faststart a.mp4 -c:v ffv1 a.mkv")
    whole = Path("a.mp4").read_bytes()
    middle = len(whole) * 2 // 3
    Path("cut.mp4").write_bytes(whole[:middle])
    Path("holed.mp4").write_bytes(whole[:middle] + bytes(600) + whole[middle + 600:])
    Path("cut.mkv").write_bytes(Path("a.mkv").read_bytes()[:20000])
    Path("words.mp4").write_text("Not found")
    for name in ("cut.mp4", "holed.mp4", "cut.mkv", "words.mp4"):
        assert f"backdrop: {name} is damaged" in refusal("render", "--backdrop", name, "--frames", ":1", "-o", "f.png")
    save_sound("a.wav", beats(0.1, [0]))
    assert "a.wav is a sound, and has no pictures" in refusal("render", "--backdrop", "a.wav", "-o", "f.gif")


def test_an_output_never_replaces_its_backdrop():
    Image.new("RGB", (8, 8)).save("a.png")
    for name in (counting("a.mp4", 2, 10), "a.png"):
        assert "an input of this run" in refusal("render", "--backdrop", name, "-o", f"./{name}")


@pytest.mark.memory
def test_memory_does_not_grow_with_the_backdrop():
    ffmpeg("-f lavfi -i color=gray:128x96:r=25:d=1 -c:v mpeg4 short.mkv")
    ffmpeg("-stream_loop 39 -i short.mkv -c copy long.mkv")
    short, long = (peak_megabytes("render", *BARE, "--backdrop", name, "--format", "rgba", "-o", "/dev/null")
                   for name in ("short.mkv", "long.mkv"))
    # Its frames come to 47 MB.
    assert long < short + 5
