import base64
import tempfile
import warnings
from fractions import Fraction
from pathlib import Path

from ._errors import FireWarning
from ._files import export
from ._fuel import Fuels
from ._recipe import Recipe, Size

# A notebook keeps its pictures inside it, and shows them unasked.
MOST_SECONDS = 10
MOST_PIXELS = 100_000_000

#: The last "wind" and "strength" that each layer was given. A recipe with no layers has the one "".
LiveKeys = dict[tuple[str, str], float]


def with_live_keys(recipe: Recipe, live_keys: LiveKeys) -> Recipe:
    """A live wind takes the place of the recipe's, and a live strength scales it."""
    live = recipe.copy()
    for (layer, key), value in live_keys.items():
        table = f"layer.{layer}." if layer else ""
        keyframes = recipe.get(f"{table}animate.{key}")
        if key != "strength":
            live.set(table + key, value)
        elif not keyframes:
            live.set(table + key, value * recipe.get(table + key))
        elif isinstance(keyframes[0], str):  # it follows a band of sound
            live.set(f"{table}animate.{key}", [keyframes[0], value * keyframes[1], value * keyframes[2]])
        else:
            live.set(f"{table}animate.{key}", [[time, value * old, *motion] for time, old, *motion in keyframes])
    return live


def moving_picture(recipe: Recipe, size: Size, frame_rate: Fraction, frame_count: int, fuels: Fuels,
                   live_keys: LiveKeys) -> str:
    """HTML that holds the clip, or the start of a long one."""
    width, height = size
    frames = max(1, min(frame_count, int(MOST_SECONDS * frame_rate), MOST_PIXELS // (width * height)))
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore", FireWarning)
        path = Path(folder, "fire.webp")
        shares = {layer: pixels / 255 for layer, pixels in fuels.items()}
        export(with_live_keys(recipe, live_keys), path, fuel=shares, frames=range(frames))
        data = base64.b64encode(path.read_bytes()).decode()
    return f'<img alt="fire" width="{width}" style="background: #111" src="data:image/webp;base64,{data}">'
