// What a project names and no longer has, as after another model is opened. The names are kept, since it may come back.
import { namesOf } from '../base/collections';
import { withoutGaps } from '../base/without-gaps';
import { listSome } from '../geometry/mesh/finding';
import type { Mesh } from '../geometry/mesh/mesh';
import { wornAccessories, type Accessory } from './accessory';
import { channelsOf, optionsFor } from './export/options';
import type { GraphNode } from './graph/graph';
import type { Groom } from './groom';
import type { GroomedModel } from './groomed-model';
import type { NamedGroom, Project } from './project';

export interface LostName {
  readonly kind: 'joint' | 'parts' | 'clips' | 'channels';
  /** What is named, and what comes of that. */
  readonly message: string;
  /** Takes the name out of the project. */
  readonly clear: (project: Project) => Project;
}

const quoted = (names: readonly string[]): string => listSome(names.map((name) => JSON.stringify(name)));

export const hasLostJoint =
  ({ rig }: Mesh) =>
  ({ joint }: Accessory): boolean =>
    joint !== undefined && !rig?.joints.some(({ name }) => name === joint);

export const describeLostJoint = ({ name, joint }: Accessory, mesh: Mesh): string =>
  `${name} rides the joint ${JSON.stringify(joint)}, which ${mesh.name} does not have.`;

const standsStill = (accessory: Accessory, mesh: Mesh): string =>
  `${describeLostJoint(accessory, mesh)} So nothing carries it through a clip.`;

export const describeLostJoints = ({ mesh, accessories }: GroomedModel): string[] =>
  wornAccessories(accessories, 'rigid')
    .filter(hasLostJoint(mesh))
    .map((accessory) => standsStill(accessory, mesh));

function lostJoints({ model: { mesh }, accessories }: Project): LostName[] {
  return accessories
    .filter((accessory) => accessory.role === 'rigid' && hasLostJoint(mesh)(accessory))
    .map((lost) => ({
      kind: 'joint',
      message: standsStill(lost, mesh),
      clear: (project) => ({
        ...project,
        accessories: project.accessories.map((each) =>
          each.id === lost.id ? withoutGaps({ ...each, joint: undefined }) : each,
        ),
      }),
    }));
}

const partsOf = ({ kind, parameters }: GraphNode): readonly string[] =>
  kind === 'mesh' ? ((parameters.parts ?? []) as readonly string[]) : [];

/** The parts that a groom names, and that a model lacks. */
export function lostParts({ furless, volumes, graph }: Groom, mesh: Mesh): string[] {
  const known = new Set(mesh.parts.flatMap(({ names }) => names));
  const named = [
    ...furless,
    ...volumes.flatMap(({ parts = [] }) => parts),
    ...(graph?.nodes.flatMap(partsOf) ?? []),
  ];
  return [...new Set(named)].filter((name) => !known.has(name));
}

function withoutParts(groom: Groom, lost: readonly string[]): Groom {
  const keep = (names: readonly string[]): string[] => names.filter((name) => !lost.includes(name));
  const isNamed = (names: readonly string[] = []): boolean => keep(names).length < names.length;
  const nodes = groom.graph?.nodes.map((node) =>
    isNamed(partsOf(node))
      ? { ...node, parameters: { ...node.parameters, parts: keep(partsOf(node)) } }
      : node,
  );
  return {
    ...groom,
    ...(groom.graph && nodes && { graph: { ...groom.graph, nodes } }),
    furless: keep(groom.furless),
    volumes: groom.volumes.map((volume) => {
      const parts = keep(volume.parts ?? []);
      return isNamed(volume.parts)
        ? withoutGaps({ ...volume, parts: parts.length > 0 ? parts : undefined })
        : volume;
    }),
  };
}

function withoutShots(groom: Groom, lost: readonly string[]): Groom {
  const shots = groom.dynamics?.shots?.filter(({ clip }) => !lost.includes(clip)) ?? [];
  return {
    ...groom,
    dynamics: withoutGaps({ ...groom.dynamics, shots: shots.length > 0 ? shots : undefined }),
  };
}

function* lostInGroom({ id, name, groom }: NamedGroom, mesh: Mesh): Generator<LostName> {
  const edit = (change: (old: Groom) => Groom) => (project: Project) => ({
    ...project,
    grooms: project.grooms.map((each) =>
      each.id === id ? withoutGaps({ ...each, origin: undefined, groom: change(each.groom) }) : each,
    ),
  });
  const parts = lostParts(groom, mesh);
  const effect =
    lostParts({ ...groom, furless: [] }, mesh).length > 0
      ? ' A volume or a Mesh node that is kept to those alone does nothing, and once they are cleared acts on the whole model.'
      : ' They were kept bare, so check Parts with fur under Base.';
  if (parts.length > 0)
    yield {
      kind: 'parts',
      message: `${name} names parts that ${mesh.name} does not have: ${quoted(parts)}.${effect}`,
      clear: edit((old) => withoutParts(old, parts)),
    };
  const known = namesOf(mesh.rig?.clips ?? []);
  const clips = groom.dynamics?.shots?.map(({ clip }) => clip).filter((clip) => !known.includes(clip)) ?? [];
  // A model with no clips simulates nothing, and may well be the still copy of one that has them.
  if (clips.length > 0 && known.length > 0)
    yield {
      kind: 'clips',
      message: `${name} overrides its dynamics for clips that ${mesh.name} does not have: ${quoted(clips)}.`,
      clear: edit((old) => withoutShots(old, clips)),
    };
}

function* lostInSettings({ model: { mesh }, grooms, settings }: Project): Generator<LostName> {
  const { maps, caches } = settings;
  const known = optionsFor([channelsOf(grooms.map(({ groom }) => groom))], maps);
  const idsOf = ({ maps: own, packs, vertexColors = [] }: typeof maps): string[] => [
    ...(own === 'all' ? [] : own),
    ...packs.flatMap(({ channels }) => channels),
    ...vertexColors,
  ];
  const channels = [...new Set(idsOf(maps))].filter((id) => !idsOf(known).includes(id));
  if (channels.length > 0)
    yield {
      kind: 'channels',
      message: `The maps export names channels that no groom has: ${quoted(channels)}. They get no map, and count as 0 in packed maps and vertex colours.`,
      clear: (project) => ({ ...project, settings: { ...project.settings, maps: withoutGaps(known) } }),
    };
  const { range, ...others } = caches;
  if (range && mesh.rig && !namesOf(mesh.rig.clips).includes(range.clip))
    yield {
      kind: 'clips',
      message: `The caches export has frames ${range.first} to ${range.last} of the clip ${quoted([range.clip])}, which ${mesh.name} does not have.`,
      clear: (project) => ({ ...project, settings: { ...project.settings, caches: others } }),
    };
}

/** An export gives only the `grooms` that it will hold. */
export const findLostNames = (project: Project, grooms = project.grooms): LostName[] => [
  ...lostJoints(project),
  ...grooms.flatMap((named) => [...lostInGroom(named, project.model.mesh)]),
  ...lostInSettings(project),
];
