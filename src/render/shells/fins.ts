import { Frustum, Sphere, type DataTexture, type Matrix4, type Vector3 } from 'three';
import { shallow } from 'zustand/vanilla/shallow';
import { smoothstep } from '../../core/base/scalar';
import { FIN } from '../../core/shells/fins';
import type { Preview } from '../../core/shells/preview';
import { turnVector } from '../../core/base/vector';
import { FIN_BATCH } from '../defines';
import { tableTexture } from '../textures';
import { createFinGeometry } from './fin-geometry';
import type { SurfacePose } from './surface-pose';

const turned = new Float64Array(3);
const [view, around] = [new Frustum(), new Sphere()];

/** A view that changes by less than this, as by the jitter of averaged frames, keeps its fins. */
const SLACK = 0.02;

/** The slot after the map's UV carries the fin's opacity to the shader. */
const OPACITY = FIN.mapUv + 2;

/** The cards of hair that stand on the outline, as seen from one place. */
export class Fins {
  readonly geometry = createFinGeometry();
  /** Those that were chosen, two entries each. */
  readonly table: DataTexture;
  private chosenFor: readonly unknown[] = [];

  constructor(
    private readonly preview: Preview,
    private readonly pose: SurfacePose,
  ) {
    this.table = tableTexture(preview.fins);
  }

  /** Keeps those, out of the first `share` of all fins, whose skin is seen edge on and whose hair can `reach` the view. */
  choose(eye: Vector3, projection: Matrix4, reach: number, share: number): void {
    const rough = projection.elements.map((each) => Math.round(each / SLACK));
    const key = [eye.x, eye.y, eye.z, ...rough, reach, share, this.pose.skin];
    if (shallow(key, this.chosenFor)) return;
    this.chosenFor = key;
    const { fins, springs } = this.preview;
    const growth = this.pose.growth.image.data as Float32Array;
    const array = this.table.image.data as Float32Array;
    view.setFromProjectionMatrix(projection);
    // A pose may have taken a root anywhere.
    around.radius = this.pose.skin ? Infinity : 1.5 * reach + SLACK;
    let size = 0;
    for (let at = 0; at < fins.length * share; at += FIN.size) {
      const normal = fins[at + FIN.spring] * 4;
      const x = eye.x - fins[at + FIN.root];
      const y = eye.y - fins[at + FIN.root + 1];
      const z = eye.z - fins[at + FIN.root + 2];
      const toward = x * growth[normal] + y * growth[normal + 1] + z * growth[normal + 2];
      const opacity = 1 - smoothstep(0.18, 0.42, Math.abs(toward / Math.sqrt(x * x + y * y + z * z) + 0.06));
      around.center.fromArray(fins, at + FIN.root);
      if (!(opacity > 0.05) || !view.intersectsSphere(around)) continue;
      array.set(fins.subarray(at, at + FIN.size), size);
      array[size + OPACITY] = opacity;
      if (this.pose.skin) {
        // The shader moves a fin with its spring, so here it only swings round that.
        const [dx, dy, dz] = [0, 1, 2].map((k) => fins[at + FIN.root + k] - springs.positions[normal + k]);
        turnVector(this.pose.turns.image.data as Float32Array, normal, dx, dy, dz, turned);
        for (let k = 0; k < 3; k++) array[size + FIN.root + k] = springs.positions[normal + k] + turned[k];
      }
      size += FIN.size;
    }
    const batches = (this.geometry.instanceCount = Math.ceil(size / FIN.size / FIN_BATCH));
    array.fill(0, size, batches * FIN_BATCH * FIN.size);
    this.table.needsUpdate = true;
  }

  dispose(): void {
    this.geometry.dispose();
    this.table.dispose();
  }
}
