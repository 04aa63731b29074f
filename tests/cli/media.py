"""Makes videos and sounds, and reads them back, with ffmpeg."""
import json
import subprocess
import wave

import numpy as np

RATE = 16000


def ffmpeg(line, **options):
    return subprocess.run(["ffmpeg", "-v", "error", "-y", *line.split()], check=True, stdout=subprocess.PIPE,
                          **options).stdout


def streams(name):
    """By "video" and "audio"."""
    said = subprocess.check_output(["ffprobe", "-v", "error", "-show_streams", "-of", "json", name])
    return {stream["codec_type"]: stream for stream in json.loads(said)["streams"]}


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
