import type { ShapeSummary } from '../../core/document/groom';
import { createNamedGroom, type Model, type NamedGroom, type Project } from '../../core/document/project';
import type { Mesh } from '../../core/geometry/mesh/mesh';
import type { ShapeDifference } from '../../core/edit/refit/compare-shapes';
import type { TaskContext } from '../activity';
import type { PlatformPort } from '../ports/platform';

type Differences = readonly ShapeDifference[];

const summaries = new WeakMap<Mesh['positions'], ShapeSummary>();
const comparisons = new WeakMap<ShapeSummary, WeakMap<Mesh['positions'], Differences>>();

export function rememberDifferences(madeOn: ShapeSummary, mesh: Mesh, differences: Differences): void {
  comparisons.set(madeOn, (comparisons.get(madeOn) ?? new WeakMap()).set(mesh.positions, differences));
}

export function knownDifferences(madeOn: ShapeSummary, mesh: Mesh): Differences | undefined {
  return comparisons.get(madeOn)?.get(mesh.positions);
}

export function rememberShape(mesh: Mesh, shape: ShapeSummary): void {
  summaries.set(mesh.positions, shape);
  rememberDifferences(shape, mesh, []);
}

export async function shapeOf(platform: PlatformPort, mesh: Mesh, task?: TaskContext): Promise<ShapeSummary> {
  const shape = summaries.get(mesh.positions) ?? (await platform.run('summariseShape', [mesh], task));
  rememberShape(mesh, shape);
  return shape;
}

export async function findDifferences(
  platform: PlatformPort,
  madeOn: ShapeSummary,
  mesh: Mesh,
  task?: Partial<TaskContext>,
): Promise<Differences> {
  const differences =
    knownDifferences(madeOn, mesh) ?? (await platform.run('compareShapes', [madeOn, mesh], task));
  rememberDifferences(madeOn, mesh, differences);
  return differences;
}

/**
 * The shape that a groom belongs to. One that does not say belongs to the mesh that it is on, unless it was
 * only opened over a sample, ahead of its own mesh.
 */
export async function homeShape(
  platform: PlatformPort,
  { model }: Project,
  { groom, origin }: NamedGroom,
  task?: TaskContext,
): Promise<ShapeSummary | undefined> {
  if (groom.madeOn) return groom.madeOn;
  return origin === 'file' && model.isSample ? undefined : shapeOf(platform, model.mesh, task);
}

export function withMadeOn(named: NamedGroom, madeOn: ShapeSummary | undefined): NamedGroom {
  return named.groom.madeOn || !madeOn ? named : { ...named, groom: { ...named.groom, madeOn } };
}

/** The project as it goes into a file. */
export async function withHomeShape(
  platform: PlatformPort,
  project: Project,
  task: TaskContext,
): Promise<Project> {
  const grooms = [];
  for (const named of project.grooms)
    grooms.push(withMadeOn(named, await homeShape(platform, project, named, task)));
  return { ...project, grooms };
}

export async function makeStarterGroom(
  platform: PlatformPort,
  { mesh, up }: Model,
  task: TaskContext,
): Promise<NamedGroom> {
  const madeOn = await shapeOf(platform, mesh, task);
  return createNamedGroom(
    { ...(await platform.run('starterGroom', [mesh, up], task)), madeOn },
    { origin: 'starter' },
  );
}
