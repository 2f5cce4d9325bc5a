import { isInputError } from '../core/base/input-error';
import { applyBasis, eulerFromBasis, type Basis } from '../core/base/rotation';
import { add, distance, mapAxes, multiply, scale, subtract, type Vec3 } from '../core/base/vec3';
import { createAccessory, type Placement } from '../core/document/accessory';
import { fileBounds } from '../core/document/placement';
import type { Model } from '../core/document/project';
import { findHumanHead, type HumanHead } from '../core/edit/hair/find-human-head';
import type { Mesh } from '../core/geometry/mesh/mesh';
import { checkFit } from '../core/sim/smash/check-fit';

/** In the usual head's millimetres: about the middle of the skull, and its reach to the side, the top and the front. */
const [MIDDLE, REACH]: Vec3[] = [
  [0, 36, 0],
  [76, 76, 98],
];
/** Skulls differ in shape, so a hat is let out until it is clear of the skin. */
const SIZES = [1, 1.03, 1.06, 1.1, 1.15, 1.2];

const along = (axis: number, length: number): Vec3 => mapAxes((k) => (k === axis ? length : 0));
const reachOf = (head: HumanHead): Vec3 =>
  mapAxes((k) => distance(head.toMesh(MIDDLE), head.toMesh(add(MIDDLE, along(k, REACH[k])))));

/** Carries a hat to the model from the head that it was made on, which is Y up and faces +z. Undefined if it fits no head there. */
export function fitHat(
  hat: Mesh,
  madeOn: Mesh,
  { mesh, up }: Pick<Model, 'mesh' | 'up'>,
): Placement | undefined {
  let head: HumanHead;
  try {
    head = findHumanHead(mesh, up);
  } catch (error) {
    if (isInputError(error)) return undefined;
    throw error;
  }
  const first = findHumanHead(madeOn, 'y');
  const [from, to] = [reachOf(first), reachOf(head)];
  const basis: Basis = [head.wayOf(along(0, 1)), head.wayOf(along(1, 1)), head.wayOf(along(2, 1))];
  const offset = subtract(fileBounds(hat).center, first.toMesh(MIDDLE));
  return SIZES.map((size): Placement => {
    const stretch = scale(
      mapAxes((k) => to[k] / from[k]),
      size,
    );
    const center = add(head.toMesh(MIDDLE), applyBasis(basis, multiply(offset, stretch)));
    return { center, rotation: eulerFromBasis(basis), scale: stretch };
  }).find((placement) => !checkFit(mesh, createAccessory(hat, placement), Infinity));
}
