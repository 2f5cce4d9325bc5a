import { UP } from '../../../core/base/up-axis';
import { add, length, lerp, ORIGIN, scale, subtract } from '../../../core/base/vec3';
import { upOf } from '../../../core/document/groomed-model';
import { AXES } from '../../../core/document/tables';
import { shrinkScalp } from '../../../core/edit/hair/scalp-volume';
import { findFront, mirrorDab, Stroke, type Dab } from '../../../core/edit/hair/sculpt';
import { SCULPT_BRUSHES, type SculptBrushId } from '../../../core/edit/hair/sculpt-brushes';
import { skinOf } from '../../../core/edit/hair/skin';
import type { Guide } from '../../../core/document/guides';
import { beginGesture, cancelGesture, commitGesture, updateGesture } from '../../../state/document';
import { explain, warnIfUnseen } from '../../../state/explain';
import { selectedOf, withGuides } from '../../../state/hair-actions';
import { activeMirror, useTools } from '../../../state/tools';
import {
  hitAt,
  OVER_BACKGROUND,
  type Feedback,
  type Pointer,
  type ToolBehaviour,
  type ToolContext,
} from '../behaviour';
import { brushRadius, cursorRing } from '../cursor-ring';

export const NO_GUIDES =
  'This groom has no guides. Choose a hairstyle, plant some, or turn its fur into guides.';

/** In radii: how far behind the first hair a brush reaches. */
const DEPTH = 1.8;

/** In radii: how far from the hair a cut may start, since scissors sweep in from outside. */
const RUN_UP = 4;

/** The dab on the first hair within `reach` radii of the pointer, or else on the skin. */
function dabAt(
  context: ToolContext,
  guides: readonly Guide[],
  pointer: Pointer,
  reach = 0.6,
): Dab | undefined {
  const { lens, surface } = context;
  const { strength, through } = useTools.getState();
  const [hit, sight, radius] = [hitAt(context, pointer), lens.rayThrough(pointer), brushRadius(context)];
  const start = hit?.point ?? lens.onPlane(pointer, surface.space.origin);
  const probe = {
    center: start,
    sight,
    radius: (hit ? 0.6 : reach) * radius,
    depth: hit ? radius : Infinity,
    move: ORIGIN,
    strength: strength * pointer.pressure,
  };
  const front = Math.min(findFront(guides, probe), hit ? 0 : Infinity);
  return front === Infinity
    ? undefined
    : {
        ...probe,
        radius,
        center: add(start, scale(sight, front)),
        depth: through ? Infinity : DEPTH * radius,
      };
}

const ringAt = ({ center, sight, radius }: Dab): Feedback['draw'] =>
  cursorRing({ point: center, normal: sight, part: 0 }, radius, { mirror: activeMirror() });

export function sculptTool(brush: SculptBrushId): ToolBehaviour {
  const { label, help, ...rest } = SCULPT_BRUSHES[brush];
  const reach = brush === 'cut' ? RUN_UP : undefined;
  const opposite = 'opposite' in rest ? ` · Ctrl ${rest.opposite}` : '';
  return {
    hover(context, pointer) {
      const { guides } = context.active.groom;
      if (!guides?.length) return { hint: NO_GUIDES, cursor: 'default' };
      const dab = dabAt(context, guides, pointer, reach);
      return dab
        ? {
            hint: `${help.slice(0, -1)}${opposite} · [ and ] for size · Right drag to orbit`,
            cursor: 'crosshair',
            draw: ringAt(dab),
          }
        : OVER_BACKGROUND;
    },
    click: (context, pointer) => void (hitAt(context, pointer) && explain(NO_GUIDES)),
    press(context, start) {
      const { active, lens } = context;
      const { groom } = active;
      const { guides = [] } = groom;
      const first = guides.length > 0 && dabAt(context, guides, start, reach);
      if (!first) return null;
      const [mirror, selected] = [activeMirror(), useTools.getState().selectedGuides];
      const only = brush === 'select' ? undefined : selectedOf(groom);
      const stroke = new Stroke(guides, skinOf(active.mesh), {
        brush,
        only,
        isOpposite: start.ctrl,
        down: scale(UP[upOf(active)], -1),
      });
      let [last, dab] = [start, first];

      const apply = (each: Dab): void =>
        stroke.step(mirror ? [each, mirrorDab(each, AXES.indexOf(mirror.axis), mirror.at)] : [each]);
      function show(): void {
        const roots = [...stroke.touched];
        if (brush === 'select')
          useTools.setState({
            selectedGuides: new Set(
              start.ctrl
                ? [...selected].filter((root) => !stroke.touched.has(root))
                : [...selected, ...roots],
            ),
          });
        else if (brush === 'delete')
          updateGesture(() => shrinkScalp(withGuides(groom, stroke.guides), roots));
        else updateGesture(() => withGuides(groom, stroke.guides));
      }
      beginGesture(`${label} hair`);
      apply(first);
      if (brush !== 'comb' && brush !== 'grab') show();
      return {
        feedback: () => ({ hint: 'Escape cancels', cursor: 'crosshair', draw: ringAt(dab) }),
        move(pointer) {
          const span = subtract(lens.onPlane(pointer, dab.center), lens.onPlane(last, dab.center));
          // Hair would slip out of a brush that jumped by more than half of its radius.
          const steps =
            brush === 'grab' ? 1 : Math.min(16, Math.ceil(length(span) / (0.5 * dab.radius)) || 1);
          for (let step = 1; step <= steps; step++) {
            const [x, y] = lerp([last.x, last.y, 0], [pointer.x, pointer.y, 0], step / steps);
            const move = scale(span, 1 / steps);
            const found = brush === 'grab' ? undefined : dabAt(context, stroke.guides, { ...pointer, x, y });
            const next = found ?? { ...dab, center: add(dab.center, move) };
            // A comb carries what it held, and the other brushes act where they arrive.
            apply({ ...(brush === 'comb' ? dab : next), move });
            dab = next;
          }
          last = pointer;
          show();
        },
        end() {
          commitGesture();
          if (stroke.touched.size === 0 && only)
            explain('No selected guide is there. Escape clears the selection.');
          else warnIfUnseen(null);
        },
        cancel() {
          cancelGesture();
          useTools.setState({ selectedGuides: selected });
        },
      };
    },
  };
}
