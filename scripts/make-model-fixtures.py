"""Makes the Blender exports in tests/fixtures/models:

    blender --background --factory-startup --python scripts/make-model-fixtures.py

Every file holds one small critter. Its body is a mirrored box with two materials and mirrored UVs.
Its ear is a concave polygon under a reflecting transform, and its tail is skinned. critter.obj has
all of that applied by Blender itself, so the tests compare the other formats with it.
"""

import os
import shutil
import tempfile

import bpy
import numpy

# Blender 3.4's glTF add-on uses a name that NumPy has dropped.
numpy.bool = bool

FOLDER = os.path.join(os.path.dirname(os.path.abspath(__file__)), "..", "tests", "fixtures", "models")


def path(name):
    return os.path.normpath(os.path.join(FOLDER, name))


def make_material(name, color, image=None):
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    nodes = material.node_tree.nodes
    base_color = nodes["Principled BSDF"].inputs["Base Color"]
    base_color.default_value = color
    if image:
        texture = nodes.new("ShaderNodeTexImage")
        texture.image = image
        material.node_tree.links.new(texture.outputs["Color"], base_color)
    return material


def make_object(name, vertices, faces, uvs, materials):
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(vertices, [], faces)
    for corner, uv in zip(mesh.uv_layers.new().data, uvs):
        corner.uv = uv
    for material in materials:
        mesh.materials.append(material)
    thing = bpy.data.objects.new(name, mesh)
    bpy.context.collection.objects.link(thing)
    return thing


def square(left, bottom, side):
    return [(left, bottom), (left + side, bottom), (left + side, bottom + side), (left, bottom + side)]


bpy.ops.wm.read_factory_settings(use_empty=True)

image = bpy.data.images.new("coat", 2, 2)
image.pixels = [0, 0, 1, 1, 1, 1, 1, 1, 1, 0, 0, 1, 0, 1, 0, 1]
image.filepath_raw = path("coat.png")
image.file_format = "PNG"
image.save()
coat = make_material("Coat", (0.8, 0.8, 0.8, 1), image)
belly = make_material("Belly", (1, 0.5, 0.25, 1))

body = make_object(
    "Body",
    [(x, y, z) for x in (0, 0.25) for y in (-0.5, 0.5) for z in (0, 0.4)],
    [(4, 6, 7, 5), (1, 5, 7, 3), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4)],
    [uv for i in range(4) for uv in square(0.05 + 0.32 * (i % 2), 0.05 + 0.32 * (i // 2), 0.28)] + square(0.1, 0.1, 0.8),
    [coat, belly],
)
body.data.polygons[4].material_index = 1
body.modifiers.new("Mirror", "MIRROR")
body.location = (0.1, 0.2, 0.3)
body.rotation_euler = (0.2, 0, 0.5)

outline = [(0, 0), (2, 0), (2, 2), (1, 0.5), (0, 2)]
ear = make_object(
    "Öhrchen",
    [(x / 10, 0, z / 10) for x, z in outline],
    [range(5)],
    [(0.72 + x / 10, 0.05 + z / 10) for x, z in outline],
    [coat],
)
ear.parent = body
ear.location = (0, -0.4, 0.4)
ear.rotation_euler = (0.1, 0.2, 0.3)
ear.scale = (-1, 1, 1.5)

rig = bpy.data.objects.new("Rig", bpy.data.armatures.new("Rig"))
bpy.context.collection.objects.link(rig)
rig.location = (-0.2, 0.7, 0.6)
bpy.context.view_layer.objects.active = rig
bpy.ops.object.mode_set(mode="EDIT")
rig.data.edit_bones.new("Wag").tail = (0, 0.3, 0.1)
bpy.ops.object.mode_set(mode="OBJECT")
tail = make_object(
    "Tail", [(0, 0, 0), (0.1, 0, 0), (0.1, 0.3, 0), (0, 0.3, 0)], [range(4)], square(0.72, 0.4, 0.2), [coat]
)
tail.parent = rig
tail.vertex_groups.new(name="Wag").add(range(4), 1, "REPLACE")
tail.modifiers.new("Rig", "ARMATURE").object = rig
for corner in tail.data.vertex_colors.new().data:
    corner.color = (1, 0.5, 0, 1)

bpy.ops.wm.obj_export(filepath=path("critter.obj"), path_mode="STRIP")
bpy.ops.export_scene.gltf(filepath=path("critter.glb"), export_apply=True)
# An FBX records the folder that it was written to, so that is a temporary one.
image.pack()
image.filepath_raw = "/textures/coat.png"
with tempfile.TemporaryDirectory() as scratch:
    for name, embedded in (("critter.fbx", True), ("critter-linked.fbx", False)):
        written = os.path.join(scratch, name)
        mode = "COPY" if embedded else "STRIP"
        bpy.ops.export_scene.fbx(filepath=written, path_mode=mode, embed_textures=embedded, bake_anim=False)
        shutil.copy(written, path(name))
