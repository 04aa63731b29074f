"""WebM, MOV and MP4, decoded again; and an ffmpeg that lets us down."""
import os
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest
from media import stand_in_ffmpeg, streams
from program import BRAZIER, SOFT_FIRE, pictures, refusal, run, sets

CLIP = [*SOFT_FIRE, "--size", "95x81", "--fps", "29.97", "--duration", 0.3]


def probe(name):
    return streams(name)["video"]


def decoded(name):
    """As a player would: by the file's own colour tags. ffmpeg's built-in VP9 decoder drops the alpha."""
    stream = probe(name)
    decoder = ["-c:v", "libvpx-vp9"] if stream["codec_name"] == "vp9" else []
    pixels = subprocess.check_output(["ffmpeg", "-v", "error", *decoder, "-i", f"file:{name}", "-sws_flags",
                                      "accurate_rnd+full_chroma_int", "-f", "rawvideo", "-pix_fmt", "rgba", "-"])
    return np.frombuffer(pixels, np.uint8).reshape(-1, stream["height"], stream["width"], 4).astype(float)


def on_black(frames):
    return frames[..., :3] * (frames[..., 3:] / 255)


@pytest.mark.parametrize("name, codec, loss", [("f.webm", "vp9", 2.5), ("f.mov", "prores", 0.5)])
def test_colour_and_alpha_survive_at_an_odd_size(name, codec, loss):
    run("render", *CLIP, "-o", name)
    frames, exact = decoded(name), pictures(*CLIP)
    assert frames.shape == exact.shape
    assert abs(frames[..., 3] - exact[..., 3]).mean() < loss
    assert abs(on_black(frames) - on_black(exact)).mean() < loss
    stream = probe(name)
    assert (stream["codec_name"], stream["r_frame_rate"]) == (codec, "30000/1001")


def test_an_mp4_is_flattened_and_padded_and_says_so():
    warnings = run("render", *CLIP, "-o", "f.mp4").stderr
    assert "on black" in warnings and "padded to 96x82" in warnings
    assert abs(decoded("f.mp4")[:, 1:, :-1, :3] - on_black(pictures(*CLIP))).mean() < 3
    assert probe("f.mp4")["pix_fmt"] == "yuv420p"


@pytest.mark.parametrize("name", ["f.webm", "f.mov", "f.mp4"])
def test_orange_is_converted_and_tagged_as_bt709(name):
    run("render", "contour", "--size", 33, "--duration", 0.1, *sets("noise.formula=0", "background=#ff8000"),
        "-o", name)
    assert abs(decoded(name) - [255, 128, 0, 255]).max() <= 2
    stream = probe(name)
    assert [stream[f"color_{part}"] for part in ("space", "primaries", "transfer", "range")] == ["bt709"] * 3 + ["tv"]


def test_threads_change_no_byte():
    for threads in (1, 2):
        run("render", "contour", "--size", "512x96", "--duration", 0.2, "--threads", threads,
            "-o", f"{threads}.webm", "-o", f"{threads}.mp4")
    assert all(Path(f"1.{kind}").read_bytes() == Path(f"2.{kind}").read_bytes() for kind in ("webm", "mp4"))


def test_quality_sets_the_size():
    for quality in (0, 100):
        run("render", *CLIP, *sets(f"video.quality={quality}"), "-o", f"{quality}.webm", "-o", f"{quality}.mp4")
    assert all(3 * os.path.getsize(f"0.{kind}") < os.path.getsize(f"100.{kind}") for kind in ("webm", "mp4"))


@pytest.mark.parametrize("name", ["-y.mov", "pipe:1.mov", "it's \"a\" $(fire) 50%done é.mov", "-folder: x/f.mov"])
def test_a_name_is_just_a_name(name):
    Path(name).parent.mkdir(exist_ok=True)
    run("render", "contour", "--size", 16, "--duration", 0.1, f"--output={name}")
    assert [str(path) for path in Path().rglob("*") if path.is_file()] == [name]
    assert probe(name)["nb_frames"] == "3"


def with_ffmpeg(script):
    """An environment whose only ffmpeg is this shell script, if any."""
    folder = stand_in_ffmpeg(f"PATH=/usr/bin:/bin\n{script}")
    if not script:
        os.remove("bin/ffmpeg")
    return {**os.environ, "PATH": folder}


@pytest.mark.parametrize("script, cause", [
    (None, "f.webm needs the ffmpeg program, which is not on the PATH"),
    ("echo \"Unrecognized option 'cpu-used'.\" >&2; exit 1", "this ffmpeg cannot write WebM"),
    ('for last; do :; done; echo "$last: Bad luck" >&2; exit 1', "ffmpeg exited with code 1: f.webm: Bad luck"),
    ("head -c 100000 >/dev/null; kill -9 $$", "ffmpeg was killed by signal 9"),
    ("yes chatter | head -n 100000 >&2; cat >/dev/null; exit 3", "exited with code 3: chatter"),
    ("exit 0", "ffmpeg stopped reading"),
    ("cat >/dev/null", "ffmpeg wrote nothing"),
])
def test_a_missing_or_dying_ffmpeg_is_named_and_leaves_no_file(script, cause):
    Path("f.webm").write_text("old")
    message = run("render", "contour", "-o", "f.gif", "-o", "f.webm", code=1, env=with_ffmpeg(script)).stderr
    assert cause in message and message.count("\n") == 1
    assert sorted(os.listdir()) == ["bin", "f.webm"] and Path("f.webm").read_text() == "old"


@pytest.mark.parametrize("name, encoder", [("f.mp4", "libx264"), ("f.webm", "libvpx-vp9"), ("f.mov", "prores_ks")])
def test_an_ffmpeg_without_the_encoder_says_what_can_be_done(name, encoder):
    lacking = with_ffmpeg(f'exec ffmpeg $(echo "$@" | sed s/{encoder}/absent/)')
    message = run("render", "contour", "--size", 32, "--background", "black", "-o", name, code=1, env=lacking).stderr
    assert f"this ffmpeg cannot write {name[2:]}, as it was built without {encoder}; install" in message.lower()
    assert ".brazier" not in message and os.listdir() == ["bin"]


@pytest.mark.parametrize("reads", ["head -c 1", "cat"])
def test_a_stuck_ffmpeg_does_not_outlast_a_signal(reads):
    environment = with_ffmpeg(f"{reads} >/dev/null; echo $$ >bin/started; exec sleep 300")
    os.mkfifo("bin/started")
    with subprocess.Popen([BRAZIER, "render", "contour", "--size", "128", "-o", "f.mov"], env=environment) as process:
        ffmpeg = int(Path("bin/started").read_text())
        process.terminate()
        assert process.wait(120) == -signal.SIGTERM
    assert os.listdir() == ["bin"]
    with pytest.raises(ProcessLookupError):
        os.kill(ffmpeg, 0)


@pytest.mark.parametrize("name", ["f.webm", "f.mp4"])
def test_max_bytes_lowers_the_quality_and_keeps_every_frame(name):
    clip = ["render", "contour", "--size", "96x96", "--duration", 0.5, "--background", "black", "-o", name]
    run(*clip)
    whole = Path(name).read_bytes()
    assert "to fit" not in run(*clip, "--max-bytes", len(whole)).stderr
    assert Path(name).read_bytes() == whole
    assert "video.quality" in run(*clip, "--max-bytes", len(whole) // 2).stderr
    assert len(whole) // 3 < Path(name).stat().st_size <= len(whole) // 2
    count = ["ffprobe", "-v", "error", "-count_frames", "-show_entries", "stream=nb_read_frames",
             "-of", "csv=p=0", name]
    assert int(subprocess.check_output(count)) == 15
    assert "the smallest it gets is" in refusal(*clip, "--max-bytes", 100)
