import { namesOf } from '../core/base/collections';
import { countOf } from '../core/base/formats';
import { graphOf } from '../core/document/graph/default-graph';
import type { Model } from '../core/document/project';
import { createVolume } from '../core/document/create';
import { withMirror } from '../core/edit/brush/symmetry';
import { addChannel, channelValue, removeChannel } from '../core/edit/edit-channels';
import { createShape } from '../core/edit/edit-shape';
import { addVolumes, visibleValues } from '../core/edit/edit-volumes';
import type { Groom, Shape, Volume, VolumeSettings } from '../core/document/groom';
import { createEverywhere, endOfBase, fitFill } from '../core/edit/markings';
import { AXIS_ROTATIONS, guessStance, type Stance } from '../core/edit/stance';
import { uniqueName } from '../core/base/unique-name';
import { FLOWS, PATTERNS, type FlowId, type PatternId } from '../core/document/tables';
import { isBounded, SHAPES, type ShapeId } from '../core/document/shapes/table';
import { add, scale, vec3At, type Vec3 } from '../core/base/vec3';
import type { Mesh } from '../core/geometry/mesh/mesh';
import type { GroomedModel } from '../core/document/groomed-model';
import { changeGroom } from './change';
import { useDocument } from './document';
import { explainLoss, nameVolumes, warnIfUnseen } from './explain';
import { selectOnly } from './selected';
import { activeMirror, chooseTool } from './tools';

const knownStances = new WeakMap<Mesh, Stance>();

export function stanceOf({ mesh, up }: Pick<Model, 'mesh' | 'up'>): Stance {
  const known = knownStances.get(mesh);
  const stance = known?.up === up ? known : guessStance(mesh, up);
  knownStances.set(mesh, stance);
  return stance;
}

/** A new volume's radius, as a share of the model's diagonal. */
export const STARTING_RADIUS = 0.09;
const GOLDEN_ANGLE = 2.39996;

/** A vertex on the model's upper side. Each volume gets another, so that new ones do not hide each other. */
function openSpot({ mesh, groom }: GroomedModel, { bounds, up }: Stance): Vec3 {
  const angle = groom.volumes.length * GOLDEN_ANGLE;
  const [a, b] = [Math.cos(angle), Math.sin(angle)];
  const [x, y, z] = add(bounds.center, scale(up === 'y' ? [a, 1, b] : [a, b, 1], bounds.diagonal * 0.12));
  const { positions, triangles } = mesh;
  let nearest = triangles[0];
  let least = Infinity;
  for (const vertex of triangles) {
    const at = vertex * 3;
    const gap = (positions[at] - x) ** 2 + (positions[at + 1] - y) ** 2 + (positions[at + 2] - z) ** 2;
    if (gap < least) [nearest, least] = [vertex, gap];
  }
  return vec3At(positions, nearest);
}

function startingShape(shape: ShapeId, active: GroomedModel, stance: Stance): Shape {
  const radius = stance.bounds.diagonal * STARTING_RADIUS;
  const spot = isBounded(shape) ? openSpot(active, stance) : stance.bounds.center;
  return SHAPES[shape].family === 'rod'
    ? createShape(shape, spot, radius * 0.7, AXIS_ROTATIONS[stance.body])
    : createShape(shape, spot, radius, AXIS_ROTATIONS[stance.up]);
}

function addAndSelect(
  make: (active: GroomedModel, stance: Stance) => Volume,
  place?: (groom: Groom) => number,
): void {
  const { active } = useDocument.getState();
  if (!active) return;
  const made = make(active, stanceOf(active));
  const volume = {
    ...made,
    name: uniqueName(made.name, namesOf(active.groom.volumes)),
  };
  changeGroom(`Add “${volume.name}”`, (groom) => addVolumes(groom, [volume], place?.(groom)));
  selectOnly([volume.id]);
  chooseTool('select');
  warnIfUnseen(null);
}

function addShaped(shape: ShapeId, settings: Partial<VolumeSettings>): void {
  addAndSelect((active, stance) =>
    withMirror(createVolume(startingShape(shape, active, stance), settings), activeMirror()),
  );
}

export function addShape(shape: ShapeId): void {
  const groom = useDocument.getState().active?.groom;
  addShaped(shape, { values: groom && shape !== 'everywhere' ? visibleValues(groom, 1) : {} });
}

export function addFlow(flow: FlowId): void {
  const shape = flow === 'along' || flow === 'parting' ? 'tube' : 'sphere';
  addShaped(shape, { name: FLOWS[flow].label, flow, values: { inclination: 0.75 } });
}

export function addPattern(pattern: PatternId): void {
  const settings = {
    name: PATTERNS[pattern].label,
    values: { rootColor: '#1d130e', tipColor: '#33211a', dye: 1 },
  };
  addAndSelect(
    (_, stance) => createEverywhere(stance, { ...settings, fill: fitFill(pattern, stance) }),
    endOfBase,
  );
}

export function addCustomChannel(): void {
  changeGroom('Add channel', (groom) => {
    const taken = new Set(groom.channels.map(({ name }) => name.toLowerCase()));
    return addChannel(groom, { name: uniqueName('mask', taken), base: 0 });
  });
}

export function deleteChannel(name: string): void {
  const groom = useDocument.getState().active?.groom;
  if (!groom) return;
  const painted = groom.volumes.filter((volume) => channelValue(volume, name) !== undefined);
  const driven = graphOf(groom).nodes.filter(({ parameters }) =>
    Object.values(parameters).some(
      (value) => typeof value === 'object' && 'driver' in value && value.driver === name,
    ),
  );
  changeGroom(`Remove “${name}”`, (now) => removeChannel(now, name));
  const losses = [
    painted.length > 0 && `its value in ${nameVolumes(painted)}`,
    driven.length > 0 && `its hold on ${countOf(driven.length, 'node')} of the graph`,
  ].filter(Boolean);
  if (losses.length > 0) explainLoss(`Removed “${name}”, and with it ${losses.join(' and ')}.`);
}
