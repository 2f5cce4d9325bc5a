import type { ShipTargetId } from './ship';

interface ShipNotes {
  /** Completes "Ship for". */
  readonly destination: string;
  /** The main files and folders. NAME stands for the model's name, and MODEL for its .glb or .vrm file. */
  readonly files: readonly (readonly [path: string, what: string])[];
  /** What the artist might otherwise expect of it. */
  readonly limit?: string;
  /** What to do with them. */
  readonly next: string;
  /** Whether VRChat's ranks matter to it. */
  readonly isRanked?: boolean;
}

/** What the artist is told of each target. */
export const SHIP_NOTES: Readonly<Record<ShipTargetId, ShipNotes>> = {
  three: {
    destination: 'the web',
    files: [
      ['index.html', 'plays it, with no server'],
      ['MODEL', 'your model, with its fur'],
      ['pelage-three.js', 'draws the fur in your own page'],
    ],
    next: 'Open index.html. In a scene of your own, load the model and call addFur(gltf).',
  },
  gltf: {
    destination: 'any viewer',
    files: [['MODEL', 'your model, with shells that follow its rig']],
    limit: 'The fur is part of the mesh, so it does not sway. A larger budget gives it more shells.',
    next: 'Drop it on a glTF viewer. A .vrm also opens in VRM apps.',
  },
  unity: {
    destination: 'Unity',
    files: [['NAME.unitypackage', 'model, maps and fur material']],
    limit:
      'lilToon runs on PC only. The ranks go by triangles: bones, materials and textures can lower them.',
    next: 'Add lilToon to your Unity project, then import the package.',
    isRanked: true,
  },
  quest: {
    destination: 'Quest',
    files: [['NAME-quest.unitypackage', 'model, baked maps and material']],
    limit:
      'VRChat allows no fur shader on Quest, so the fur is painted on, and opaque tufts break the outline.',
    next: "Add VRChat's SDK to your project, then import the package.",
    isRanked: true,
  },
  godot: {
    destination: 'Godot',
    files: [
      ['godot4/', 'a Godot 4 project, with a scene that plays'],
      ['project.godot', 'a Godot 3 project'],
      ['NAME/', 'in each: the model, maps and shader'],
    ],
    next: 'Import the project for your version in the project manager, and press F5.',
  },
  blender: {
    destination: 'Blender',
    files: [
      ['import.py', 'brings in the strands as hair curves'],
      ['MODEL', 'your model, with its rig and clips'],
      ['strands.bin', 'the hair, with its index and undercoat'],
    ],
    next: "Open import.py in Blender's Scripting workspace, and run it.",
  },
};
