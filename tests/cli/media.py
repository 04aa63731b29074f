"""Makes videos and sounds, and reads them back, with ffmpeg."""
import json
import shutil
import subprocess
import wave
from pathlib import Path

import numpy as np

RATE = 16000
MPEG4 = "-c:v mpeg4 -q:v 2 -bf 2"


def ffmpeg(line, **options):
    return subprocess.run(["ffmpeg", "-v", "error", "-y", *line.split()], check=True, stdout=subprocess.PIPE,
                          **options).stdout


def streams(name):
    """By "video" and "audio"."""
    said = subprocess.check_output(["ffprobe", "-v", "error", "-show_streams", "-of", "json", f"file:{name}"])
    return {stream["codec_type"]: stream for stream in json.loads(said)["streams"]}


def stand_in_ffmpeg(script):
    """The folder of an ffmpeg that is this shell script. In it, $real is the true one."""
    Path("bin").mkdir()
    Path("bin/ffmpeg").write_text(f"#!/bin/sh\nreal='{shutil.which('ffmpeg')}'\n{script}\n")
    Path("bin/ffmpeg").chmod(0o755)
    return str(Path("bin").resolve())


def save_video(name, frames, rate, options):
    """Of (frames, rows, columns, 3)."""
    _, height, width, _ = frames.shape
    ffmpeg(f"-f rawvideo -pix_fmt rgb24 -s {width}x{height} -framerate {rate} -i - {options} {name}",
           input=np.uint8(frames).tobytes())
    return name


def bars(count):
    """Frames of 64x16. Each shows its number, as eight bars."""
    row = np.unpackbits(np.arange(count, dtype=np.uint8)[:, None], axis=1).repeat(8, axis=1) * 255
    return np.uint8(np.broadcast_to(row[:, None, :, None], (count, 16, 64, 3)))


def numbers_in(frames):
    """What bars() shows."""
    return list(np.packbits(frames[:, 8, 4::8, 0] >= 128, axis=1)[:, 0])


def counting(name, count, rate, options=MPEG4):
    return save_video(name, bars(count), rate, options)


def samples(name):
    return np.frombuffer(ffmpeg(f"-i {name} -ac 1 -ar {RATE} -f f32le -"), np.float32)


def save_sound(name, sound, rate=RATE):
    """One channel, or (samples, channels)."""
    with wave.open(name, "w") as file:
        file.setparams((1 if sound.ndim == 1 else sound.shape[1], 2, rate, 0, "NONE", ""))
        file.writeframes((32767 * sound).astype("<i2").tobytes())
    return name


def beats(seconds, times, hertz=70):
    """A drum at each of the times."""
    since = np.arange(round(seconds * RATE))[:, None] / RATE - np.array(times)
    since = np.maximum(since, 0)
    return (0.4 * np.sin(2 * np.pi * hertz * since) * np.exp(-since / 0.03) * np.minimum(1, since / 0.004)).sum(1)


def onsets(sound):
    """In seconds."""
    loud = np.flatnonzero(np.abs(sound) > 0.1)
    return list(loud[np.diff(loud, prepend=-RATE) > RATE / 10] / RATE)
