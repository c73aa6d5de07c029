"""Run in Blender: builds the Nightjar, exports models/nightjar.glb, and renders cover.png with it.

It is in metres, with its nose toward +Y and +Z up. Colours change from face to face, so no face lies on another.
"""

import math
import random
from pathlib import Path

import bmesh
import bpy
import numpy
from mathutils import Vector

MOD = Path(__file__).resolve().parents[2] / "examples/mods/night_mail"

# Blender 3.4's exporter uses a name that NumPy has dropped.
numpy.bool = bool


def linear(color):
    channels = [int(color[at : at + 2], 16) / 255 for at in (1, 3, 5)]
    return [it / 12.92 if it < 0.04045 else ((it + 0.055) / 1.055) ** 2.4 for it in channels] + [1]


def paint(name, color, glows=False):
    material = bpy.data.materials.new(name)
    material.use_nodes = material.use_backface_culling = True
    inputs = material.node_tree.nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = linear(color)
    inputs["Roughness"].default_value, inputs["Specular"].default_value = 1, 0
    if glows:
        inputs["Emission"].default_value = linear(color)


def add(name, faces):
    """An object from a list of each face's corners and the name of its material."""
    mesh, shape = bpy.data.meshes.new(name), bmesh.new()
    names = sorted({material for _, material in faces})
    for material in names:
        mesh.materials.append(bpy.data.materials[material])
    for corners, material in faces:
        shape.faces.new([shape.verts.new(it) for it in corners]).material_index = names.index(material)
    shape.to_mesh(mesh)
    thing = bpy.data.objects.new(name, mesh)
    bpy.context.collection.objects.link(thing)
    return thing


def skin(rings, material):
    """A closed solid through rings of corners. `material` is given the numbers of a band and of a side."""
    faces = [(rings[0][::-1], material(0, -1)), (rings[-1], material(len(rings) - 2, -1))]
    for band, (near, far) in enumerate(zip(rings, rings[1:])):
        for side in range(len(near)):
            after = (side + 1) % len(near)
            faces.append(([near[side], near[after], far[after], far[side]], material(band, side)))
    volume = sum(
        Vector(corners[0]).dot(Vector(b).cross(Vector(c)))
        for corners, _ in faces
        for b, c in zip(corners[1:], corners[2:])
    )
    return faces if volume > 0 else [(corners[::-1], name) for corners, name in faces]


def tube(x, z, sections, sides=8):
    """Along Y. Each section is its y, half its width, half its height, and the material that follows it."""
    angles = [math.tau * side / sides for side in range(sides)]
    rings = [[(x + w * math.sin(a), y, z + h * math.cos(a)) for a in angles] for y, w, h, _ in sections]
    return skin(rings, lambda band, _: sections[band][3])


def wing(sections):
    """Each section is the x and y of its front edge and of its back, its height, its depth and a material."""
    rings = []
    for front, back, z, depth, _ in sections:
        at = lambda share, up: (*Vector(front).lerp(Vector(back), share), z + up * depth)
        rings.append([at(0, 0), at(0.2, 0.85), at(0.55, 1), at(1, 0), at(0.4, -0.6)])
    return skin(rings, lambda band, side: "trim" if side == 0 else sections[band][4])


def mirrored(faces):
    return faces + [([(-x, y, z) for x, y, z in corners[::-1]], material) for corners, material in faces]


def envelope(y, z, w, h, rise):
    """A sealed letter, lying on its face."""
    a, b, c, d = (-w, y + h, z), (w, y + h, z), (w, y - h, z), (-w, y - h, z)
    tip = (0, y - h * 0.25, z + rise)
    faces = [([b, a, tip], "paper"), ([c, b, tip], "fold"), ([d, c, tip], "trim"), ([a, d, tip], "fold")]
    low = lambda corner: (corner[0], corner[1], z - rise * 3)
    faces += [([p, q, low(q), low(p)], "fold") for p, q in [(a, b), (b, c), (c, d), (d, a)]]
    faces.append(([low(it) for it in (a, b, c, d)], "fold"))
    angles = [math.tau * side / 6 for side in range(6)]
    ring = lambda r, up: [(r * math.sin(it), tip[1] + r * math.cos(it), z + rise * up) for it in angles]
    return faces + skin([ring(w * 0.3, 0.7), ring(w * 0.22, 1.6)], lambda *_: "accent")


def nightjar():
    hull = [(-5.6, 0.4, 0.35, "dark"), (-5.1, 0.55, 0.45, "main"), (-3.6, 0.85, 0.7, "accent")]
    hull += [(-3.1, 1.0, 0.8, "main"), (-1.4, 1.45, 1.05, "main"), (1.6, 1.6, 1.15, "main")]
    hull += [(3.6, 1.45, 1.1, "main"), (5.2, 1.1, 0.85, "accent"), (6.1, 0.72, 0.6, "brass")]
    hull += [(6.4, 0.62, 0.55, "lamp"), (6.9, 0.45, 0.4, "lamp"), (7.2, 0.12, 0.1, None)]
    canopy = [(2.0, 0.45, 0.3, "trim"), (2.4, 0.8, 0.62, "glass"), (3.3, 0.85, 0.7, "glass")]
    canopy += [(4.3, 0.6, 0.42, "glass"), (4.9, 0.15, 0.05, None)]
    side = wing(
        [
            ((1.3, 2.7), (1.2, -1.9), 0.9, 0.45, "main"),
            ((2.9, 3.0), (2.9, -1.2), 1.0, 0.42, "main"),
            ((4.2, 2.8), (3.9, -1.0), 1.1, 0.38, "main"),
            ((5.3, 2.1), (4.6, -1.0), 1.15, 0.32, "trim"),
            ((5.7, 1.75), (4.9, -1.05), 1.17, 0.3, "accent"),
            ((6.4, 0.9), (5.5, -1.25), 1.2, 0.25, "main"),
            ((7.15, -0.8), (6.4, -1.85), 1.25, 0.16, "main"),
            ((7.6, -2.9), (7.5, -3.0), 1.3, 0.04, None),
        ]
    )
    # Feathers along the back edge.
    for x, y, length in [(4.2, -0.9, 1.5), (5.05, -1.0, 1.7), (5.9, -1.4, 1.6)]:
        feather = [(-length, 0.04, 0.02, "trim"), (-length * 0.55, 0.4, 0.1, "trim"), (0.2, 0.42, 0.1, None)]
        for corners, material in tube(0, 0.95, feather, 4):
            side.append(([(x + a - b * 0.25, y + b, c) for a, b, c in corners], material))
    engine = [(-3.2, 0.42, 0.42, "lamp"), (-3.0, 0.58, 0.58, "dark"), (-2.3, 0.74, 0.74, "brass")]
    engine += [(-2.0, 0.76, 0.76, "metal"), (0.2, 0.76, 0.76, "accent"), (1.0, 0.55, 0.55, "accent")]
    side += tube(2.9, 1.4, engine + [(1.6, 0.12, 0.12, None)], 6)
    side += wing(
        [
            ((0.6, -3.5), (0.4, -5.3), 1.0, 0.2, "main"),
            ((1.6, -4.9), (1.1, -6.0), 1.25, 0.15, "accent"),
            ((2.05, -6.0), (1.65, -6.65), 1.4, 0.1, "accent"),
            ((2.25, -7.1), (2.15, -7.2), 1.5, 0.03, None),
        ]
    )
    faces = tube(0, 1.0, hull) + tube(0, 1.85, canopy, 6) + mirrored(side) + envelope(0.1, 2.2, 1.2, 0.85, 0.2)
    for x, light in [(-6.55, "port"), (6.55, "starboard")]:
        faces += tube(x, 1.5, [(-0.9, 0.05, 0.05, light), (-0.55, 0.24, 0.2, light), (-0.2, 0.05, 0.05, None)], 4)
    return add("nightjar", faces)


def ball(material, at, radius, detail, roughness=0.0):
    bpy.ops.mesh.primitive_ico_sphere_add(subdivisions=detail, radius=radius, location=at)
    bpy.context.object.data.materials.append(bpy.data.materials[material])
    for vertex in bpy.context.object.data.vertices:
        vertex.co *= 1 + random.uniform(-roughness, roughness)


def render_cover(ship):
    """Seen from straight above, as in flight."""
    random.seed(4)
    scene = bpy.context.scene
    paint("moon", "#ffd9a0")
    paint("star", "#c8d2ff", glows=True)
    paint("flame", "#ff9a3c", glows=True)
    ship.location, ship.rotation_euler = (6.2, -0.4, 0), (0, -0.2, -1.05)
    ship.visible_shadow = False
    for x, y in [(-2.9, -3.2), (2.9, -3.2), (0, -5.6)]:
        sections = [(y - 3.8, 0.02, 0.02, "flame"), (y - 0.7, 0.42, 0.42, "lamp"), (y, 0.3, 0.3, None)]
        flame = add("flame", tube(x, 1.3, sections, 4))
        flame.parent, flame.visible_shadow = ship, False
    ball("moon", (17.5, -11, -16), 8.5, 3, 0.04)
    for _ in range(110):
        ball("star", (random.uniform(-18, 18), random.uniform(-10, 10), -30), random.uniform(0.025, 0.08), 1)
    for x, y, size, turn in [(-5.2, -4.2, 0.9, 0.4), (-8.6, -6.2, 0.8, -0.3), (-12, -5.4, 0.65, 0.6), (-15, -7, 0.5, 0)]:
        letter = add("letter", envelope(0, 0, 1.2, 0.85, 0.12))
        letter.location, letter.scale, letter.rotation_euler = (x, y, 0), [size] * 3, (0, 0, turn)

    bpy.ops.object.text_add(location=(-16, 4.6, 0))
    title = bpy.context.object.data
    title.body, title.size, title.space_line = "Night\nMail", 5, 0.95
    paint("title", "#b8a98a", glows=True)
    title.materials.append(bpy.data.materials["title"])

    for turn, color, energy in [((-0.7, -0.55, 0), "#fff0dc", 2.9), ((0.8, 0.7, 0), "#7d86ff", 1.0)]:
        bpy.ops.object.light_add(type="SUN", rotation=turn)
        sun = bpy.context.object.data
        sun.color, sun.energy, sun.angle = linear(color)[:3], energy, 0
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = linear("#111636")
    bpy.ops.object.camera_add(location=(0, 0, 40))
    scene.camera = bpy.context.object
    scene.camera.data.type, scene.camera.data.ortho_scale = "ORTHO", 36
    scene.render.engine, scene.view_settings.view_transform = "CYCLES", "Standard"
    scene.cycles.samples, scene.cycles.max_bounces, scene.cycles.use_denoising = 48, 0, False
    scene.render.resolution_x, scene.render.resolution_y, scene.render.dither_intensity = 640, 360, 0
    scene.render.image_settings.color_mode, scene.render.image_settings.compression = "RGB", 100
    scene.render.filepath = str(MOD / "cover.png")
    for stamp in dir(scene.render):
        if stamp.startswith("use_stamp"):
            setattr(scene.render, stamp, False)
    bpy.ops.render.render(write_still=True)


for thing in list(bpy.data.objects):
    bpy.data.objects.remove(thing)
# The game paints the first three in the ship's livery.
for name, color in [("main", "#6f83d6"), ("trim", "#f6ead0"), ("accent", "#e8564f")]:
    paint(name, color)
for name, color in [("metal", "#8a90b0"), ("dark", "#39425f"), ("brass", "#e0a840"), ("glass", "#4fc3f0")]:
    paint(name, color)
for name, color in [("paper", "#fffaf0"), ("fold", "#d9c49a")]:
    paint(name, color)
for name, color in [("lamp", "#ffd27a"), ("port", "#ff5566"), ("starboard", "#6fe3a0")]:
    paint(name, color, glows=True)
ship = nightjar()
bpy.ops.export_scene.gltf(filepath=str(MOD / "models/nightjar.glb"))
print(sum(len(face.vertices) - 2 for face in ship.data.polygons), "triangles")
render_cover(ship)
