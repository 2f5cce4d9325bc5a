import { add, roundFor, roundVector, scale, subtract } from '../../core/base/vec3';
import { LANDMARKS, listLandmarks, type Landmark, type LandmarkId } from '../../core/document/anatomy';
import { upOf } from '../../core/document/groomed-model';
import { moveLandmark } from '../../core/edit/anatomy/move-landmark';
import type * as Presets from '../../core/edit/presets/apply-preset';
import { sideSymmetry } from '../../core/edit/model-symmetry';
import { ellipse } from '../../core/geometry/curves/ellipse';
import { beginGesture, cancelGesture, commitGesture, updateGesture } from '../../state/document';
import { faded, type Sketch } from '../overlays/sketch';
import { PENS } from '../overlays/pens';
import { pixelsBetween } from '../picking/lens';
import { hitAt, type Feedback, type Pointer, type ToolBehaviour, type ToolContext } from './behaviour';

/** The presets are not in the first screen's script. */
const loadPresets = (): Promise<typeof Presets> => import('../../core/edit/presets/apply-preset');

/** Dragging this many pixels to the right doubles a landmark. */
const DOUBLING = 120;

export function drawLandmarks(sketch: Sketch, { active, lens }: ToolContext, held: string | undefined): void {
  const landmarks = active.groom.anatomy?.landmarks ?? {};
  const all = new Map(listLandmarks(landmarks));
  for (const [id, { center, radius }] of all) {
    const { from, isOnSkin } = LANDMARKS[id];
    const start = from && !isOnSkin && all.get(from);
    if (start) sketch.line(start.center, center, faded(PENS.cursor, 0.55));
    sketch.dot(center, {
      ...(id === held || isOnSkin ? PENS.selected : PENS.point),
      width: id === held ? 11 : 7,
    });
    if (id === held)
      sketch.path(ellipse(center, scale(lens.right, radius), scale(lens.up, radius)), PENS.selected);
  }
}

/** Of those under the pointer, the one that is nearest the eye wins a near tie. */
function landmarkAt({ active, lens }: ToolContext, pointer: Pointer): [LandmarkId, Landmark] | undefined {
  const gapTo = ({ center }: Landmark): number => pixelsBetween(pointer, lens.project(center));
  const cost = (landmark: Landmark): number => (gapTo(landmark) + 60) * lens.pixelSize(landmark.center);
  return listLandmarks(active.groom.anatomy?.landmarks ?? {})
    .filter(([, landmark]) => gapTo(landmark) <= pointer.reach * 1.3)
    .sort(([, a], [, b]) => cost(a) - cost(b))[0];
}

const holding = (id: LandmarkId, cursor: string): Feedback => ({
  hint: `${LANDMARKS[id].label} · Drag to move · Shift + drag to resize · Ctrl leaves its twin alone`,
  handle: id,
  cursor,
});

export const landmarkTool: ToolBehaviour = {
  hover(context, pointer) {
    const [id] = landmarkAt(context, pointer) ?? [];
    if (id) return holding(id, 'grab');
    const hint = context.active.groom.anatomy
      ? 'Drag a landmark, and the fur follows · Drag elsewhere to orbit'
      : 'Choose an animal under Presets, which finds the landmarks';
    return { hint, cursor: 'default' };
  },
  press(context, start) {
    const { active, lens, surface } = context;
    const { anatomy } = active.groom;
    const [id, from] = landmarkAt(context, start) ?? [];
    if (!anatomy || !id || !from) return null;
    const plane = start.ctrl ? null : sideSymmetry({ ...active, up: upOf(active) });
    const [presets, { unit }] = [loadPresets(), surface.space];
    const placed = (pointer: Pointer): Landmark => {
      if (start.shift)
        return {
          ...from,
          radius: roundFor(
            unit,
            5,
            Math.max(unit / 1e3, from.radius * 2 ** ((pointer.x - start.x) / DOUBLING)),
          ),
        };
      const free = add(
        from.center,
        subtract(lens.onPlane(pointer, from.center), lens.onPlane(start, from.center)),
      );
      const center = LANDMARKS[id].isOnSkin
        ? (hitAt(context, pointer)?.point ?? surface.closestTo(free))
        : free;
      return { ...from, center: roundVector(unit, 5, center) };
    };
    beginGesture(`Move the landmark “${LANDMARKS[id].label}”`);
    return {
      feedback: () => holding(id, 'grabbing'),
      move(pointer) {
        const moved = moveLandmark(anatomy, id, placed(pointer), plane);
        void presets.then(({ followAnatomy }) => updateGesture((groom) => followAnatomy(groom, moved)));
      },
      end: () => void presets.then(commitGesture, cancelGesture),
      cancel: cancelGesture,
    };
  },
};
