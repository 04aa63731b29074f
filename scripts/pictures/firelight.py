"""Makes docs/pictures/firelight.webp: a bonfire on a brick wall, without and with firelight and haze."""

import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

PICTURE = Path(__file__).resolve().parents[2] / "docs" / "pictures" / "firelight.webp"
WIDTH, HEIGHT = 320, 288


def wall() -> Image.Image:
    random = np.random.default_rng(1)
    y, x = np.mgrid[:HEIGHT, :WIDTH]
    x = x + y // 20 % 2 * 24
    bricks = random.uniform(0.7, 1.1, (HEIGHT, WIDTH))[y // 20, x // 48] + random.normal(0, 0.04, (HEIGHT, WIDTH))
    shade = np.where((y % 20 < 2) | (x % 48 < 2), 0.4, bricks)
    return Image.fromarray((shade[..., None] * [34, 33, 39]).astype(np.uint8))


def frames(backdrop: Path, strength: int) -> list[Image.Image]:
    pixels = subprocess.run([os.environ["BRAZIER"], "render", "bonfire", "--backdrop", backdrop, "--duration", "2",
                             "--fps", "20", f"--set=light.strength={strength}", f"--set=haze.strength={strength}",
                             "--quiet", "--format", "rgba", "-o", "-"], check=True, stdout=subprocess.PIPE).stdout
    return [Image.fromarray(frame) for frame in np.frombuffer(pixels, np.uint8).reshape(-1, HEIGHT, WIDTH, 4)]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        backdrop = Path(folder) / "wall.png"
        wall().save(backdrop)
        pairs = [Image.fromarray(np.hstack(pair)) for pair in zip(frames(backdrop, 0), frames(backdrop, 1))]
    pairs[0].save(PICTURE, save_all=True, append_images=pairs[1:], duration=50, loop=0, quality=45)


if __name__ == "__main__":
    main()
