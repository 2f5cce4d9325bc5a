import { Matrix4 } from 'three/src/math/Matrix4.js';
import { propertyOf, type FbxNode } from './tree';

/** By the value of RotationOrder: the axes, in the order that they turn. */
const ORDERS = ['XYZ', 'XZY', 'YZX', 'YXZ', 'ZXY', 'ZYX'];

/** Gives the numbers of a model's property, if it sets it. */
type Properties = (name: string) => readonly number[] | undefined;

function vector(model: Properties, name: string, fallback: number): [number, number, number] {
  const [x = fallback, y = fallback, z = fallback] = model(name) ?? [];
  return [x, y, z];
}

const product = (...factors: Matrix4[]): Matrix4 =>
  factors.reduce((all, next) => all.multiply(next), new Matrix4());
const move = (model: Properties, name: string): Matrix4 =>
  new Matrix4().makeTranslation(...vector(model, name, 0));
const stretch = (model: Properties, name: string): Matrix4 =>
  new Matrix4().makeScale(...vector(model, name, 1));

function turn(model: Properties, name: string, order = ORDERS[0]): Matrix4 {
  const [x, y, z] = vector(model, name, 0).map((degrees) => (degrees * Math.PI) / 180);
  const about: Record<string, Matrix4> = {
    X: new Matrix4().makeRotationX(x),
    Y: new Matrix4().makeRotationY(y),
    Z: new Matrix4().makeRotationZ(z),
  };
  return product(...[...order].reverse().map((axis) => about[axis]));
}

/** A model's transform within its parent, with the pivots and offsets that Maya uses. `animated` outranks its properties. */
export function localTransform(node: FbxNode, animated?: ReadonlyMap<string, readonly number[]>): Matrix4 {
  const model: Properties = (name) => animated?.get(name) ?? propertyOf(node, name);
  return product(
    move(model, 'Lcl Translation'),
    move(model, 'RotationOffset'),
    move(model, 'RotationPivot'),
    turn(model, 'PreRotation'),
    turn(model, 'Lcl Rotation', ORDERS[model('RotationOrder')?.[0] ?? 0]),
    turn(model, 'PostRotation').invert(),
    move(model, 'RotationPivot').invert(),
    move(model, 'ScalingOffset'),
    move(model, 'ScalingPivot'),
    stretch(model, 'Lcl Scaling'),
    move(model, 'ScalingPivot').invert(),
  );
}

/** The offset of a model's own mesh, which its children do not inherit. 3ds Max uses it for pivots. */
export function geometricTransform(node: FbxNode): Matrix4 {
  const model: Properties = (name) => propertyOf(node, name);
  return product(
    move(model, 'GeometricTranslation'),
    turn(model, 'GeometricRotation'),
    stretch(model, 'GeometricScaling'),
  );
}
