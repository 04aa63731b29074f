"""Isolines against contourpy, on the field that trace.cpp makes."""

import subprocess
import tempfile
from pathlib import Path

import numpy as np
from contourpy import contour_generator
from numpy.typing import NDArray

from race import BRAZIER, print_row, seconds

TRACE = Path(BRAZIER).parent / "bench" / "trace"
SIDE = 1024


def area_above(field: NDArray[np.float64], level: float) -> float:
    """A rim half a cell beyond the outer cells' centres makes contourpy close shapes as we do."""
    places = np.concatenate([[0], np.arange(SIDE) + 0.5, [SIDE]])
    generator = contour_generator(places, places, np.pad(field, 1, "edge"), fill_type="OuterOffset")
    rings = [ring for points, ends in zip(*generator.filled(level, 2)) for ring in np.split(points, ends[1:-1])]
    return float(sum(np.cross(ring[:-1], ring[1:]).sum() for ring in rings)) / 2


def main() -> None:
    ours, theirs = [], []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "field"
        for _ in range(5):
            time, *lines = subprocess.check_output([TRACE, path], text=True).splitlines()
            ours.append(float(time))
            areas = {float(level): float(area) for level, area in map(str.split, lines)}
            field = np.fromfile(path, np.float32).reshape(SIDE, SIDE).astype(np.float64)
            # Its fastest algorithm and output, with the generator made beforehand.
            generator = contour_generator(z=field, name="serial", line_type="ChunkCombinedOffset")
            theirs += [seconds(lambda: [generator.lines(level) for level in areas]) for _ in range(5)]
    for level, area in areas.items():
        assert abs(area_above(field, level) / area - 1) < 1e-4, "isolines: the two sides do not agree"
    print_row("isolines, 3 levels, 1024x1024", "contourpy", min(ours), min(theirs))


if __name__ == "__main__":
    main()
