import { Matrix4, Vector3 } from 'three';
import { clamp } from '../../core/base/scalar';
import type { UpAxis } from '../../core/base/up-axis';
import { add, distance, dot, ORIGIN, scale, subtract, vec3At, type Vec3 } from '../../core/base/vec3';
import type { Preview } from '../../core/shells/preview';
import { fromStage, toStage } from '../../core/base/stage-space';
import { useDocument } from '../../state/document';
import { VIEW_SIDES, type ViewSide } from '../../state/ports/viewport';
import type { Stage } from '../stage';
import {
  FIELD_OF_VIEW,
  FILL,
  firstAngles,
  frameOrbit,
  MODEL_AXES,
  orbitBasis,
  panOrbit,
  turnOrbit,
  zoomOrbit,
  type Orbit,
} from './orbit';

const DEGREES_PER_PIXEL = 0.35;
const FRAMING_POINTS = 4000;
/** The height of the bars that float at the top and the bottom, together. */
const BARS = 92;
/** A very low viewport lets them overlap rather than shrink the model further. */
const LEAST_FILL = 0.7;

const upAxis = (): UpAxis => useDocument.getState().active?.up ?? 'y';

function headingOf(forward: Vec3): number {
  const [side, , front] = MODEL_AXES[upAxis()];
  return (Math.atan2(dot(forward, side), dot(forward, front)) * 180) / Math.PI;
}

/** Whether two models stand in about the same box, as two versions of one do. */
function shareFrame(a: Preview, b: Preview): boolean {
  const corner = ({ space, halfSize }: Preview, sign: number): Vec3 =>
    fromStage(space, scale(halfSize, sign));
  return [1, -1].every((sign) => distance(corner(a, sign), corner(b, sign)) < a.space.unit * 0.15);
}

/** Holds the view, and keeps the stage's camera on it. Distances are in CSS pixels. */
export class CameraRig {
  private orbit: Orbit = { target: ORIGIN, distance: 2, azimuth: 0, elevation: 0 };
  private shown: Preview | null = null;
  /** Until the artist moves the view, the model is kept in frame as the viewport changes shape. */
  private framed = true;

  constructor(private readonly stage: Stage) {
    stage.camera.fov = FIELD_OF_VIEW;
    stage.camera.updateProjectionMatrix();
    stage.onPreview((preview) => this.follow(preview));
    if (stage.preview) this.follow(stage.preview);
    useDocument.subscribe(({ active }, before) => {
      if (active?.up !== before.active?.up) this.showFirstView();
    });
    new ResizeObserver(() => {
      if (this.framed) this.frameModel();
    }).observe(stage.canvas);
  }

  /** What the camera turns about, in stage space. */
  get target(): Vec3 {
    return this.orbit.target;
  }

  turn(right: number, down: number): void {
    this.show(turnOrbit(this.orbit, right * DEGREES_PER_PIXEL, down * DEGREES_PER_PIXEL));
  }

  pan(right: number, down: number): void {
    const height = this.stage.canvas.clientHeight;
    this.show(panOrbit(this.orbit, upAxis(), right / height, down / height));
  }

  /** `anchor` is in stage space. */
  zoom(factor: number, anchor?: Vec3): void {
    this.show(zoomOrbit(this.orbit, factor, anchor));
  }

  /** `points` and `margin` are in stage space. */
  frame(points: readonly Vec3[], margin: number): void {
    const { clientWidth, clientHeight } = this.stage.canvas;
    const aspect = clientWidth > 0 && clientHeight > 0 ? clientWidth / clientHeight : 1;
    const fill = clamp(1 - BARS / clientHeight, LEAST_FILL, FILL);
    this.show(frameOrbit(this.orbit, upAxis(), aspect, points, margin, fill));
  }

  frameModel(): void {
    if (!this.shown) return;
    const { positions, triangles } = this.shown.shellMesh;
    const count = Math.min(FRAMING_POINTS, triangles.length);
    const points = Array.from({ length: count }, (_, i) =>
      vec3At(positions, triangles[Math.floor((i * triangles.length) / count)]),
    );
    const lengths = useDocument.getState().project?.grooms.map(({ groom }) => groom.maxLength) ?? [];
    const fur = Math.max(0, ...lengths) / this.shown.space.unit;
    this.frame(points, Math.min(fur / 2, 0.05));
    this.framed = true;
  }

  lookFrom(side: ViewSide): void {
    if (!this.shown) return;
    const { nose, head, hips = head } = useDocument.getState().active?.groom.anatomy?.landmarks ?? {};
    const forward = nose && hips ? subtract(nose.center, hips.center) : this.shown.forward[upAxis()];
    const { elevation } = VIEW_SIDES[side];
    const azimuth = VIEW_SIDES[side].azimuth + Math.round(headingOf(forward) / 90) * 90;
    const isThere = this.orbit.azimuth === azimuth && this.orbit.elevation === elevation;
    this.orbit = {
      ...this.orbit,
      ...(isThere ? { azimuth: azimuth + 180, elevation: -elevation } : { azimuth, elevation }),
    };
    if (this.framed) this.frameModel();
    else this.show(this.orbit);
  }

  private showFirstView(): void {
    if (!this.shown) return;
    const up = upAxis();
    const heading = headingOf(this.shown.forward[up]);
    const { azimuth, elevation } = firstAngles(this.shown.halfSize, up);
    this.orbit = { ...this.orbit, azimuth: azimuth + heading, elevation };
    this.frameModel();
  }

  private follow(preview: Preview): void {
    const before = this.shown;
    this.shown = preview;
    if (!before || !shareFrame(before, preview)) return this.showFirstView();
    const { framed } = this;
    this.show({
      ...this.orbit,
      target: toStage(preview.space, fromStage(before.space, this.orbit.target)),
      distance: (this.orbit.distance * before.space.unit) / preview.space.unit,
    });
    this.framed = framed;
  }

  private show(orbit: Orbit): void {
    const { camera } = this.stage;
    const up = upAxis();
    const basis = orbitBasis(orbit, up);
    const [x, y, z] = basis.map((axis) => new Vector3(...axis));
    this.orbit = orbit;
    this.framed = false;
    camera.up.set(...MODEL_AXES[up][1]);
    camera.position.set(...add(orbit.target, scale(basis[2], orbit.distance)));
    camera.quaternion.setFromRotationMatrix(new Matrix4().makeBasis(x, y, z));
    camera.updateMatrixWorld();
    this.stage.requestFrame();
  }
}
