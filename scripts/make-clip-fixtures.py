"""Makes the animated Blender exports in tests/fixtures/models:

    blender --background --factory-startup --python scripts/make-clip-fixtures.py

Each file holds a worm that two bones bend and a shape key swells, with a ball on its tip bone. The
armature moves too, and the FBX is saved at a frame that is not the bind pose. worm.json has the
vertices as Blender itself poses them, so the tests compare the readers with it.
"""

import json
import os
import shutil
import tempfile

import bpy
import numpy

# Blender 3.4's glTF add-on uses a name that NumPy has dropped.
numpy.bool = bool

FOLDER = os.path.join(os.path.dirname(os.path.abspath(__file__)), "..", "tests", "fixtures", "models")

bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.frame_start, scene.frame_end = 0, 12

rig = bpy.data.objects.new("Rig", bpy.data.armatures.new("Rig"))
bpy.context.collection.objects.link(rig)
rig.location = (0.3, -0.2, 0.1)
bpy.context.view_layer.objects.active = rig
bpy.ops.object.mode_set(mode="EDIT")
base, tip = rig.data.edit_bones.new("Base"), rig.data.edit_bones.new("Tip")
base.tail = tip.head = (0, 0.1, 1)
tip.tail, tip.parent, tip.roll = (0, 0, 2), base, 0.4
bpy.ops.object.mode_set(mode="OBJECT")

bpy.ops.mesh.primitive_cylinder_add(vertices=5, radius=0.2, depth=2)
worm = bpy.context.object
worm.name, worm.parent = "Worm", rig
for vertex in worm.data.vertices:
    vertex.co.z += 1
    share = 0.8 if vertex.co.z > 1 else 0.1
    for name, weight in (("Tip", share), ("Base", 1 - share)):
        (worm.vertex_groups.get(name) or worm.vertex_groups.new(name=name)).add([vertex.index], weight, "REPLACE")
worm.modifiers.new("Rig", "ARMATURE").object = rig
worm.shape_key_add(name="Basis")
swell = worm.shape_key_add(name="Swell")
for point in swell.data[:4]:
    point.co.x *= 2

bpy.ops.mesh.primitive_cube_add(size=0.2, location=(0.1, 0.2, 0))
ball = bpy.context.object
ball.name, ball.parent, ball.parent_type, ball.parent_bone = "Ball", rig, "BONE", "Tip"

for frame, amount in ((0, 0), (6, 1), (12, -0.5)):
    for bone, angles in (("Base", (0.2, 0.5, 0)), ("Tip", (1.1, 0, 0.4))):
        posed = rig.pose.bones[bone]
        posed.rotation_mode = "XYZ"
        posed.rotation_euler = [angle * amount for angle in angles]
        posed.keyframe_insert("rotation_euler", frame=frame)
    rig.location.x = amount
    rig.keyframe_insert("location", frame=frame)
    swell.value = 0.3 + abs(amount) / 2
    swell.keyframe_insert("value", frame=frame)
rig.animation_data.action.name = "Wriggle"

frames = {}
for frame in (0, 4, 9, 12):
    scene.frame_set(frame)
    things = [thing.evaluated_get(bpy.context.evaluated_depsgraph_get()) for thing in (worm, ball)]
    points = [thing.matrix_world @ vertex.co for thing in things for vertex in thing.data.vertices]
    frames[frame] = [round(value, 4) for x, y, z in points for value in (x, z, -y)]
with open(os.path.join(FOLDER, "worm.json"), "w") as file:
    json.dump(frames, file)

# In any other pose, the glTF add-on misplaces the ball.
scene.frame_set(0)
bpy.ops.export_scene.gltf(filepath=os.path.join(FOLDER, "worm.glb"), export_nla_strips=False)
scene.frame_set(5)
# An FBX records the folder that it was written to, so that is a temporary one.
with tempfile.TemporaryDirectory() as scratch:
    written = os.path.join(scratch, "worm.fbx")
    bpy.ops.export_scene.fbx(
        filepath=written, bake_anim_use_all_actions=False, bake_anim_use_nla_strips=False, bake_anim_simplify_factor=0
    )
    shutil.copy(written, os.path.join(FOLDER, "worm.fbx"))
