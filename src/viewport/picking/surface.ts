import { BufferAttribute, BufferGeometry, DoubleSide, Ray, Triangle, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { reflect, type MirrorPlane } from '../../core/brush/symmetry';
import { AXES, type Axis } from '../../core/groom/tables';
import { distance, dot, normalize, scale, vec3At, type Vec3 } from '../../core/math/vec3';
import type { Geometry } from '../../core/mesh/mesh';
import type { Preview } from '../../core/preview/preview';
import { fromStage, toStage, type StageSpace } from '../../core/preview/space';
import { roundVector } from '../../core/surface/vectors';

/** A point of the skin, in mesh space. */
export interface Hit {
  readonly point: Vec3;
  /** On the side that was hit. */
  readonly normal: Vec3;
  readonly part: number;
}

const DIGITS = 5;
const SYMMETRY_PROBES = 200;

/** Finds points on the model that is on show. Its tree is built at the first question. */
export class Surface {
  readonly space: StageSpace;
  private tree?: MeshBVH;
  private readonly planes = new Map<Axis, MirrorPlane>();

  constructor(readonly preview: Preview) {
    this.space = preview.space;
  }

  cast(origin: Vec3, direction: Vec3): Hit | null {
    const ray = new Ray(new Vector3(...toStage(this.space, origin)), new Vector3(...direction));
    const found = this.bvh().raycastFirst(ray, DoubleSide);
    if (!found?.face) return null;
    const { positions, normals, parts } = this.preview.carrier;
    const { a, b, c, normal: flat } = found.face;
    const corners = (values: Float32Array): [Vector3, Vector3, Vector3] => [
      new Vector3().fromArray(values, a * 3),
      new Vector3().fromArray(values, b * 3),
      new Vector3().fromArray(values, c * 3),
    ];
    const smooth = Triangle.getInterpolation(
      found.point,
      ...corners(positions),
      ...corners(normals),
      new Vector3(),
    );
    const normal = normalize((smooth?.lengthSq() ? smooth : flat).toArray());
    const side = Math.sign(dot(normal, flat.toArray()) * -dot(flat.toArray(), direction)) || 1;
    return {
      point: this.toMesh(found.point),
      normal: scale(normal, side),
      part: parts[a],
    };
  }

  closestTo(point: Vec3): Vec3 {
    const found = this.bvh().closestPointToPoint(new Vector3(...toStage(this.space, point)));
    return found ? this.toMesh(found.point) : point;
  }

  /** Whether a point is on the skin, as near as the eye can tell. */
  holds(point: Vec3): boolean {
    return distance(point, this.closestTo(point)) < this.space.unit * 0.005;
  }

  /** Where the model's two halves meet: at the origin, unless the middle of its box is clearly better. */
  mirrorPlane(axis: Axis): MirrorPlane {
    let plane = this.planes.get(axis);
    if (!plane) {
      const middle = this.space.origin[AXES.indexOf(axis)];
      const slack = this.space.unit * 1e-3;
      plane = { axis, at: this.mismatch(axis, 0) > this.mismatch(axis, middle) * 1.5 + slack ? middle : 0 };
      this.planes.set(axis, plane);
    }
    return plane;
  }

  /** The shown surface in mesh space. Unlike the mesh, it is never very coarse or very dense. */
  geometry(): Geometry {
    const { positions, triangles } = this.preview.carrier;
    const { origin, unit } = this.space;
    return { positions: Float64Array.from(positions, (value, i) => value * unit + origin[i % 3]), triangles };
  }

  /** Rounded far below what can be seen, so that groom files stay short. */
  private toMesh(point: Vector3): Vec3 {
    return roundVector(this.space.unit, DIGITS, fromStage(this.space, point.toArray()));
  }

  /** The mean distance from the reflected skin to the skin. */
  private mismatch(axis: Axis, at: number): number {
    const { positions, triangles } = this.preview.carrier;
    let total = 0;
    for (let probe = 0; probe < SYMMETRY_PROBES; probe++) {
      const vertex = triangles[Math.floor((probe * triangles.length) / SYMMETRY_PROBES)];
      const image = reflect(fromStage(this.space, vec3At(positions, vertex)), axis, at);
      total += distance(image, this.closestTo(image));
    }
    return total / SYMMETRY_PROBES;
  }

  private bvh(): MeshBVH {
    if (this.tree) return this.tree;
    const geometry = new BufferGeometry();
    geometry.setAttribute('position', new BufferAttribute(this.preview.carrier.positions, 3));
    geometry.setIndex(new BufferAttribute(this.preview.carrier.triangles, 1));
    // Without `indirect` it would reorder the triangles that the renderer draws by material.
    return (this.tree = new MeshBVH(geometry, { indirect: true }));
  }
}
