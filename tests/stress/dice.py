"""Draws legal recipes from the ranges that `brazier keys` states, with their ends drawn often."""
import json
import random
import re
from fractions import Fraction
from typing import NamedTuple

# Drawn with care below, since they must suit each other, name a file, or decide how long a case takes.
STEERED = re.compile(r"""version|engine|size|duration|fps|loop|tile|layers|solid|start|end|passes|cell
    |burn\.(ignite|die)|fuel\.(grid|fps|shape)|paint\.(range|levels)|sparks\.(burst|trail)|sheet\..*|ass\.duration
    |flow\.(tongues|speed|min_rows)|heat\.(rows|rate|divisor|hidden)|volume\.(speed|blast|quality|depth)|smoke\.life""",
                     re.X)
OF_CLIP = re.compile(r"background|repeat|overflow|(light|haze|vector|ass|video)\..*")
OUT_OF_VIEW = re.compile(r"fuel\.(position|size|pivot|scale)|metaball\.position")
BARRED_FROM_TILES = re.compile(r"swirl|flow\.outward|(flow|volume)\.direction")

ENGINES = {"flow": 8, "heat": 3, "noise": 4, "metaball": 3, "volume": 1.5}
FORMATS = {"f.gif": 4, "f.apng": 3, "f.webp": 3, "f_%02d.png": 2, "f.png": 1, "f.rgba": 1, "f.npy": 1, "f.svg": 3,
           "f.json": 3, "f.ass": 1, "f.tgs": 0.2, "f.webm": 0.5, "f.mov": 0.5, "f.mp4": 0.7}
FORMATS_WITH_PASSES = {"f.sheet.png": 4, "f.tres": 1, "f_%02d.exr": 1}
BACKDROPS = {"wall.png": 6, "walk.gif": 3, "walk_%d.png": 2, "line.svg": 1, "film.mkv": 1}
PICTURES = {"walk_0.png": 3, "walk.gif": 2, "walk_%d.png": 1, "line.svg": 1, "wall.png": 1, "film.mkv": 0.3}
WORDS = {"variant": ["a", "b"], "paint.palette": ["fire", "retro", "blue", ["#000", "#f008", "#fff"]],
         "noise.formula": ["1 / (x - 0.5) ^ 99", "plume / fuel", "noise * plume * 3", "ramp + sin(t) * noise"],
         "heat.weights": [[[1]], [[0, 0, 0], [64, 128, 64]]]}


class Key(NamedTuple):
    name: str
    accepts: str

    @staticmethod
    def all_in(listing):
        return [Key(*found) for found in re.findall(r"^(\S+) = .*\n    (.*)", listing, re.M)]


class Case:
    """A recipe's entries, and the files that it is to be written to."""

    def __init__(self, seed, keys):
        self.random = random.Random(seed)
        self.keys = {key.name: key for key in keys}
        self.size = self.one_of([40, 40], [67, 21], [16, 50], [33, 24], [24, 32], [3, 2], [130, 5])
        self.fps = Fraction(self.one_of("10", "12", "20", "25", "30", "30000/1001"))
        self.frames = self.one_of(1, 2, 3, 4, 5, 6, 6, 9)
        self.seconds = float(self.frames / self.fps)
        self.is_one_shot = self.chance(0.25)
        self.is_tile = self.chance(0.1)
        self.entries = {"version": 2, "size": self.size, "fps": str(self.fps), "duration": self.seconds,
                        "loop": self.chance(0.85), "tile": self.is_tile}
        self.is_loop = self.entries["loop"] and not self.is_one_shot
        self.entries |= self.any_keys(OF_CLIP.fullmatch, 0.2) | self.surroundings()
        if names := self.one_of("", "", "", "ab", "ab", "abc"):
            self.entries |= {"layers": list(names)} | self.fuel()
            for name in names:
                self.entries |= {f"layer.{name}.{key}": value for key, value in self.layer(is_alone=False).items()}
        else:
            self.entries |= self.layer(is_alone=True)
        self.outputs = self.formats()

    def toml(self):
        return "".join(f"{key} = {json.dumps(value)}\n" for key, value in self.entries.items())

    def chance(self, share):
        return self.random.random() < share

    def one_of(self, *choices):
        return self.random.choice(choices)

    def weighted(self, weights):
        return self.random.choices(list(weights), weights.values())[0]

    def between(self, low, high):
        return round(self.random.uniform(low, high), 4)

    def sometimes(self, share, entries):
        return {key: value for key, value in entries.items() if self.chance(share)}

    def value(self, key):
        """None for a kind of key that has no range."""
        if key.name in WORDS:
            return self.one_of(*WORDS[key.name])
        if found := re.match(r"(a|two) (whole )?number.*? from (\S+) to ([-\d.]+)", key.accepts):
            low, high = float(found[3]), float(found[4])
            shares = [self.one_of(0, 1, *(self.random.random() / part for part in (1, 1, 30))) for _ in range(2)]
            numbers = [round(low + share * (high - low), None if found[2] else 5) for share in shares]
            return numbers if found[1] == "two" else numbers[0]
        if key.accepts.startswith("a colour"):
            return f"#{self.random.getrandbits(32):08x}"
        if key.accepts == "true or false":
            return self.chance(0.5)
        if re.fullmatch(r"([\w-]+, )*[\w-]+ or [\w-]+", key.accepts):
            return self.one_of(*re.split(", | or ", key.accepts))
        return None

    def keyframes(self, value):
        if self.chance(0.3):
            return [self.one_of("all", "bass", "middle", "treble"), value(), value()]
        times = sorted({self.one_of(0, 0.01), *(self.between(0, 1.2 * self.seconds) for _ in range(2))})
        return [[time, value(), self.one_of("smooth", "linear", "hold")] for time in times]

    def any_keys(self, is_wanted, share):
        entries = {}
        for key in self.keys.values():
            if STEERED.fullmatch(key.name) or not is_wanted(key.name) or not self.chance(share):
                continue
            if key.accepts.endswith("can be animated") and self.chance(0.4):
                entries["animate." + key.name] = self.keyframes(lambda: self.value(key))
            elif (value := self.value(key)) is not None:
                entries[key.name] = value
        return entries

    def surroundings(self):
        entries = self.sometimes(0.08, {"sound": "drum.wav"})
        if self.chance(0.35):
            entries["backdrop"] = self.weighted(BACKDROPS)
        return entries

    def fuel(self):
        kind = self.weighted({"fuel.shape": 8, "fuel.image": 3, "fuel.text": 1})
        if kind == "fuel.image":
            return {kind: self.weighted(PICTURES)}
        return {kind: self.one_of("Hi", "a b\nc") if kind == "fuel.text" else self.value(self.keys[kind])}

    def layer(self, is_alone):
        is_solid = not is_alone and self.chance(0.3)
        engine = "none" if is_solid and self.chance(0.7) else self.weighted(ENGINES)
        is_in_view = self.chance(0.8)

        def is_wanted(name):
            table = name.split(".")[0].replace("smoke", "volume")
            return not (OF_CLIP.fullmatch(name) or table in ENGINES.keys() - {engine}
                        or is_in_view and OUT_OF_VIEW.fullmatch(name))

        entries = self.any_keys(is_wanted, self.one_of(0.05, 0.15, 0.4))
        entries |= {"engine": engine, "solid": is_solid} | self.pace(engine) | self.steering() | self.timing(engine)
        if is_alone or is_solid or self.chance(0.5):
            entries |= self.fuel()
        if "sparks.trail" in entries:  # few sparks may have one
            entries = {key: value for key, value in entries.items() if not key.endswith(("sparks.rate", "sparks.life"))}
            entries |= self.sometimes(0.6, {"sparks.rate": self.between(1, 30), "sparks.life": self.between(0.1, 0.5)})
        if self.is_tile:
            return {key: value for key, value in entries.items() if not BARRED_FROM_TILES.search(key)}
        return entries

    def pace(self, engine):
        """At their ends these make a run-in take seconds. tests/unit/any_recipe_test.cpp has those ends."""
        if engine == "flow":
            return {"flow.min_rows": self.one_of(1, 24, 48)} | self.sometimes(
                0.3, {"flow.speed": self.between(0.7, 3), "flow.tongues": self.between(0.05, 1)})
        if engine == "heat":
            return {"heat.rows": self.random.randint(4, 60)} | self.sometimes(
                0.3, {"heat.rate": self.between(1, 90), "heat.hidden": self.random.randint(0, 9)})
        if engine == "volume":
            return {"volume.quality": "draft", "volume.speed": self.between(1, 2),
                    "volume.depth": self.between(0.02, 0.1), "smoke.life": self.between(0.1, 0.4)}
        return {}

    def steering(self):
        """Left to the dice, these would seldom meet."""
        return self.sometimes(0.25, {
            "swirl": self.between(-2, 2), "sparks.burst": self.random.randint(1, 12),
            "sparks.trail": self.between(0, 0.1), "glow.strength": self.between(0, 1),
            "animate.fuel.position": self.keyframes(lambda: [self.between(0.1, 0.9), self.between(0.3, 1)]),
        }) | self.sometimes(0.1, {
            "cell": self.one_of(2, 3, 256), "paint.range": [self.between(0, 0.4), self.between(0.5, 1)],
            "paint.levels": sorted({self.between(0, 1) for _ in range(self.one_of(1, 3, 16))}),
        })

    def timing(self, engine):
        def share(most):
            return round(self.seconds * self.between(0.1, most), 4)

        if not self.is_one_shot:
            return self.sometimes(0.1, {"start": share(0.4), "end": round(0.9 * self.seconds, 4)})
        entries = self.sometimes(0.7, {"burn.ignite": share(0.4), "burn.die": share(0.4)})
        entries |= self.sometimes(0.4, {"burn.from": "path", "burn.reveal": True, "burn.consume": True})
        if engine == "volume" and self.chance(0.6):
            entries["volume.blast"] = self.between(0.05, 0.5)
        return entries | self.sometimes(0.2, {"start": share(0.2)})

    def formats(self):
        if self.chance(0.7):
            return sorted({self.weighted(FORMATS), self.weighted(FORMATS)})
        passes = ["emission", "light", "haze", "motion", "normal"]
        self.entries["passes"] = [name for name in passes if self.chance(0.5)]
        self.entries |= self.sometimes(0.3, {
            "sheet.pixels": self.one_of("premultiplied", "additive"), "sheet.trim": True, "sheet.power_of_two": True,
            "sheet.columns": self.random.randint(1, 9), "sheet.padding": self.random.randint(0, 3),
            "sheet.extrude": self.random.randint(0, 3)})
        return [self.weighted(FORMATS_WITH_PASSES)]
