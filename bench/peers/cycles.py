"""Run by Blender: renders the scene in FOLDER with Cycles, once for each SAMPLES:THREADS:SEED."""
import json
import math
import pathlib
import sys
import time
from typing import Any

import bpy  # type: ignore[import]
import numpy as np
from mathutils import Vector  # type: ignore[import]

folder_name, *runs = sys.argv[sys.argv.index("--") + 1:]
folder = pathlib.Path(folder_name)
given, faces = json.loads((folder / "scene.json").read_text()), np.load(folder / "faces.npz")
bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene


def add(name: str, data: Any) -> Any:
    scene.collection.objects.link(bpy.data.objects.new(name, data))
    return bpy.data.objects[name]


def matte(albedo: list[float], emissive: float) -> Any:
    material = bpy.data.materials.new("matte")
    material.use_nodes = True
    nodes, link = material.node_tree.nodes, material.node_tree.links.new
    surface = nodes.new("ShaderNodeBsdfDiffuse")
    surface.inputs["Color"].default_value = (*albedo, 1)
    if emissive:
        lamp, both = nodes.new("ShaderNodeEmission"), nodes.new("ShaderNodeAddShader")
        lamp.inputs["Color"].default_value = (*albedo, 1)
        lamp.inputs["Strength"].default_value = emissive
        link(surface.outputs[0], both.inputs[0])
        link(lamp.outputs[0], both.inputs[1])
        surface = both
    link(surface.outputs[0], nodes["Material Output"].inputs["Surface"])
    return material


def upright(vector: list[float]) -> Any:
    """Blender's z is up."""
    return Vector((vector[0], -vector[2], vector[1]))


mesh = bpy.data.meshes.new("voxels")
corners = faces["corners"].reshape(-1, 3)[:, [0, 2, 1]] * [1, -1, 1]
mesh.from_pydata(corners.tolist(), [], np.arange(len(corners)).reshape(-1, 4).tolist())
mesh.polygons.foreach_set("material_index", faces["materials"].astype(np.int32))
for look in given["materials"]:
    mesh.materials.append(matte(*look))
add("voxels", mesh)

scene.world = bpy.data.worlds.new("sky")
scene.world.use_nodes = True
scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (*given["sky"], 1)
if given["toward_sun"]:
    sun = add("sun", bpy.data.lights.new("sun", "SUN"))
    sun.data.energy, sun.data.angle = given["sun"] * math.pi, 0
    sun.rotation_euler = upright(given["toward_sun"]).to_track_quat("Z", "Y").to_euler()

camera = scene.camera = add("camera", bpy.data.cameras.new("camera"))
camera.location = upright(given["eye"])
forward = upright(given["target"]) - camera.location
camera.rotation_euler = forward.to_track_quat("-Z", "Y").to_euler()
camera.data.sensor_fit, camera.data.clip_end = "VERTICAL", 1e5
camera.data.angle_y = math.radians(given["fov"])

render, cycles = scene.render, scene.cycles
render.engine, render.threads_mode, render.use_persistent_data = "CYCLES", "FIXED", True
width, height = render.resolution_x, render.resolution_y = given["size"]
render.image_settings.file_format, render.filepath = "OPEN_EXR", str(folder / "frame.exr")
cycles.use_denoising = cycles.use_adaptive_sampling = False
cycles.pixel_filter_type = "BOX"
cycles.sample_clamp_indirect = cycles.light_sampling_threshold = 0
cycles.max_bounces = cycles.diffuse_bounces = given["bounces"] - 1  # Its 0 is direct light.
seconds = {}
for run in runs:
    cycles.samples, render.threads, cycles.seed = map(int, run.split(":"))
    start = time.process_time()
    bpy.ops.render.render(write_still=True)
    seconds[run] = time.process_time() - start
    image = bpy.data.images.load(render.filepath)
    pixels = np.array(image.pixels[:], np.float32).reshape(height, width, 4)
    np.save(folder / f"{run}.npy", pixels[::-1, :, :3])
    bpy.data.images.remove(image)
(folder / "seconds.json").write_text(json.dumps(seconds))
