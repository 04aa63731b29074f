"""Races a frame of `bonfire` against Blender's bake of a fire on a grid of the same size. It takes some minutes."""

import subprocess
import tempfile

from race import BRAZIER, print_row, time_of_children

FRAMES = 20

# Ours has 76 x 62 x 32 cells of air, and 380 x 310 x 64 of flame. Blender's noise grid is as fine each way, so it gets
# the nearest count: four times finer, where ours is five, five and two. It only simulates; we also draw.
BAKE = """
import sys, time, bpy
cache, frames = sys.argv[-2], int(sys.argv[-1])
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.context.scene.render.fps = 30

def fluid(kind, size):
    body = bpy.context.object
    body.scale = size
    bpy.ops.object.transform_apply(location=False)
    modifier = body.modifiers.new("fluid", "FLUID")
    modifier.fluid_type = kind
    return modifier

bpy.ops.mesh.primitive_ico_sphere_add(location=(0, 0, 0.12))
fuel = fluid("FLOW", (0.16, 0.09, 0.04)).flow_settings
fuel.flow_type, fuel.flow_behavior = "FIRE", "INFLOW"

bpy.ops.mesh.primitive_cube_add(size=1, location=(0, 0, 31 / 76))
box = fluid("DOMAIN", (1, 32 / 76, 62 / 76)).domain_settings
box.resolution_max, box.use_adaptive_domain = 76, True
box.use_noise, box.noise_scale = True, 4
box.cache_type, box.cache_directory, box.cache_frame_end = "ALL", cache, frames

start = time.process_time()
bpy.ops.fluid.bake_all()
print("seconds", time.process_time() - start)
"""


def our_seconds(frames: int) -> float:
    before = time_of_children()
    subprocess.run([BRAZIER, "render", "bonfire", "--threads", "1", "--frames", f"0:{frames}", "-q", "--format", "rgba",
                    "-o", "-"], stdout=subprocess.DEVNULL, check=True)
    return time_of_children() - before


def blenders_seconds() -> float:
    with tempfile.TemporaryDirectory() as cache:
        said = subprocess.run(["blender", "--background", "--threads", "1", "--python-exit-code", "1", "--python-expr",
                               BAKE, "--", cache, str(FRAMES)], capture_output=True, text=True, check=True).stdout
    return next(float(line.split()[1]) for line in said.splitlines() if line.startswith("seconds "))


# Taking one clip from a longer one leaves out the run-in, which Blender's bake does not have.
print_row("a `bonfire` frame, simulated and drawn", "Blender's bake of one",
          (our_seconds(1 + FRAMES) - our_seconds(1)) / FRAMES, blenders_seconds() / FRAMES)
