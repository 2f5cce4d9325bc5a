import { withCommonLayout } from '../base/collections';
import { hash } from '../base/hash';
import { channelOfDriver, type GraphNode } from '../document/graph/graph';
import { rampAt, type Amount } from '../document/graph/parameters';
import type { Groom } from '../document/groom';
import { upOf, type GroomedModel } from '../document/groomed-model';
import { fixed, type Driven } from './driven';
import type { DrivenValuesOf, ParameterTable } from './graph/node-type';
import { settingsOf, sourceTypeOf, typeOf, valueOf } from './graph/nodes';
import type { OperatorType } from './operators/definition';
import type { Branch, Chain, Step } from './plan';
import { placeOfSegment, type Operation, type Recipe } from './recipe';
import { scalpOf } from './scalp';
import { growWhiskers } from './sources/whiskers';

type Groomed = Pick<GroomedModel, 'groom' | 'mesh' | 'up'>;

function seedOf(node: GraphNode, { look }: Groom): number {
  const own = 'seed' in typeOf(node.kind).parameters ? Number(valueOf(node, 'seed')) : 0;
  return [...node.id].reduce(
    (bits, letter) => hash(bits ^ letter.charCodeAt(0)),
    hash(hash(look.seed) + own),
  );
}

function drivenValuesOf<Table extends ParameterTable>(
  node: GraphNode,
  { channels }: Groom,
): DrivenValuesOf<Table> {
  const drive = ({ value, driver, low = 0 }: Amount): Driven =>
    driver === undefined ? fixed(value) : { channel: channelOfDriver(driver, channels), low, value };
  const entries = Object.entries(typeOf(node.kind).parameters).map(([key, { type }]) => [
    key,
    type === 'amount' ? drive(valueOf(node, key) as Amount) : valueOf(node, key),
  ]);
  return Object.fromEntries(entries);
}

function compileStep(step: Step, before: Recipe, groomed: Groomed): Operation {
  const { groom } = groomed;
  const { node } = step;
  const { points, lift } = before;
  const type = typeOf(node.kind) as OperatorType;
  const keys = (valueOf(node, 'amount') as Amount).ramp;
  const ramp = Float32Array.from({ length: points }, (_, point) =>
    rampAt(keys, type.rampAt ? point / (points - 1) : placeOfSegment(point, points)),
  );
  const seed = seedOf(node, groom);
  const linked = step.attractors && compileChain(step.attractors, groomed, lift);
  const { attractors, ...values } = type.compile(drivenValuesOf(node, groom), {
    look: groom.look,
    up: upOf(groomed),
    before,
    linked,
    seed,
  });
  const createShaper: Operation['createShaper'] = (attraction) =>
    type.cpu({ ...values, seed, ramp }, attraction);
  return {
    glsl: type.glsl,
    rampAt: type.rampAt,
    shortens: type.shortens,
    values,
    seed,
    ramp,
    attractors: attractors && withCommonLayout(attractors),
    createShaper,
  };
}

function compileChain(chain: Chain, groomed: Groomed, lift: number): Recipe {
  const { groom, mesh } = groomed;
  const { source, count, points } = chain;
  const scalp = scalpOf(mesh, chain.mesh && settingsOf(chain.mesh, 'mesh').parts);
  const start: Recipe = {
    scalp,
    seed: seedOf(source, groom),
    count,
    points,
    width: 0.00024 * 5 ** groom.look.hairSize,
    operations: [],
    lift,
    ...sourceTypeOf(source).compile(drivenValuesOf(source, groom), { groom, scalp, points }),
    ...(chain.whiskers && growWhiskers(chain.whiskers, scalp)),
  };
  const recipe = chain.steps.reduce(
    (before, step) => ({ ...before, operations: [...before.operations, compileStep(step, before, groomed)] }),
    start,
  );
  return withCommonLayout(recipe);
}

export const compileRecipe = (branch: Branch, groomed: Groomed): Recipe =>
  compileChain(branch, groomed, branch.output.collide ? branch.output.lift : -1);
