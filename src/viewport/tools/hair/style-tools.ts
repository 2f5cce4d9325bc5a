import { UP } from '../../../core/base/up-axis';
import { add, distance, mapAxes, normalize, scale, type Vec3 } from '../../../core/base/vec3';
import type { Groom } from '../../../core/document/groom';
import { upOf } from '../../../core/document/groomed-model';
import { GUIDE_LIMITS } from '../../../core/document/guides';
import { AXES } from '../../../core/document/tables';
import { mirrorImage } from '../../../core/edit/brush/symmetry';
import { tieAt, withCoils } from '../../../core/edit/hair/edit-hair-graph';
import { millimetreOf } from '../../../core/edit/hair/head-size';
import { partHair } from '../../../core/edit/hair/part-hair';
import { skinOf } from '../../../core/edit/hair/skin';
import { sideSymmetry } from '../../../core/edit/model-symmetry';
import { editGraph } from '../../../core/strands/graph/edit-groom-graph';
import {
  beginGesture,
  cancelGesture,
  commitGesture,
  editGroom,
  updateGesture,
} from '../../../state/document';
import { explain } from '../../../state/explain';
import { activeMirror } from '../../../state/tools';
import { changeScene } from '../../../state/view';
import { PENS } from '../../overlays/pens';
import type { Hit } from '../../picking/surface';
import { hitAt, OVER_BACKGROUND, type Feedback, type ToolBehaviour, type ToolContext } from '../behaviour';
import { brushTool } from '../brush-tool';
import { cursorRing } from '../cursor-ring';
import { NO_GUIDES } from './sculpt-tool';

export const partingTool: ToolBehaviour = {
  hover: (context, pointer) =>
    hitAt(context, pointer)
      ? {
          hint: 'Draw a parting from the hairline to the crown · Shift keeps the others · Right drag to orbit',
          cursor: 'crosshair',
        }
      : OVER_BACKGROUND,
  press(context, start) {
    const { active, surface } = context;
    const first = hitAt(context, start);
    if (!first) return null;
    const line: Vec3[] = [first.point];
    return {
      feedback: () => ({
        hint: 'Escape cancels',
        cursor: 'crosshair',
        draw: (sketch) => sketch.path(line, PENS.hot),
      }),
      move(_, trail) {
        for (const hit of trail.map((pointer) => hitAt(context, pointer)))
          if (
            hit &&
            line.length < GUIDE_LIMITS.partingPoints &&
            distance(hit.point, line[line.length - 1]) > 0.012 * surface.space.unit
          )
            line.push(hit.point);
      },
      end() {
        const { guides, partings = [] } = active.groom;
        if (!guides?.length) return explain(NO_GUIDES);
        if (line.length < 2) return explain('Drag along the scalp to draw a parting.');
        editGroom('Part the hair', (groom) => ({
          ...groom,
          partings: [...(start.shift ? partings.slice(1 - GUIDE_LIMITS.partings) : []), line],
          guides: partHair(guides, line, skinOf(active.mesh), scale(UP[upOf(active)], -1)),
        }));
      },
      cancel: () => undefined,
    };
  },
};

/** Of a head of usual size, or for fur, of a model that is about as large as a bust. */
const millimetre = ({ active, surface }: ToolContext): number =>
  active.groom.guides?.length
    ? millimetreOf(active.groom.guides, surface.space.unit)
    : surface.space.unit / 900;

/** A node shows only on strands. */
function showStrands({ guides }: Groom): void {
  if (!guides) changeScene({ mode: { kind: 'strands' } });
}

/** In ring radii. */
const SNAP = 4;

export function tieTool(kind: 'tie' | 'braid'): ToolBehaviour {
  const radiusOf = (context: ToolContext): number =>
    Number((13 * millimetre(context) * (activeMirror() ? 0.8 : 1)).toPrecision(3));
  const ringAt = (context: ToolContext, hit: Hit): Feedback['draw'] =>
    cursorRing(hit, radiusOf(context), { mirror: activeMirror() });
  return {
    hover(context, pointer) {
      const hit = hitAt(context, pointer);
      return hit
        ? {
            hint: `Click or drag to place the ${kind} · Right drag to orbit`,
            cursor: 'crosshair',
            draw: ringAt(context, hit),
          }
        : OVER_BACKGROUND;
    },
    press(context, start) {
      const first = hitAt(context, start);
      if (!first) return null;
      const [{ groom }, radius, mirror] = [context.active, radiusOf(context), activeMirror()];
      const { axis, at: middle } = sideSymmetry({ mesh: context.active.mesh, up: upOf(context.active) });
      const across = AXES.indexOf(axis);
      let held = first;
      const place = (hit: Hit): void => {
        const aimed = add((held = hit).point, scale(hit.normal, radius));
        // From the side the middle cannot be clicked, so a lone ring that is near it goes there.
        const isCentral = !mirror && Math.abs(aimed[across] - middle) < SNAP * radius;
        const centred = (v: Vec3, to: number): Vec3 =>
          isCentral ? mapAxes((k) => (k === across ? to : v[k])) : v;
        const outward = normalize(centred(hit.normal, 0));
        const center = centred(add(hit.point, scale(outward, radius)), middle);
        const image = mirror && mirrorImage(center, mirror.axis, mirror.at);
        const ring = {
          center,
          outward,
          ...(image && distance(image, center) > 2 * radius && { twin: image }),
        };
        updateGesture(() => editGraph(groom, (graph) => tieAt(graph, kind, ring, radius)));
      };
      beginGesture(kind === 'tie' ? 'Tie the hair' : 'Braid the hair');
      showStrands(groom);
      place(first);
      return {
        feedback: () => ({ hint: 'Escape cancels', cursor: 'crosshair', draw: ringAt(context, held) }),
        move: (pointer) => place(hitAt(context, pointer) ?? held),
        end: commitGesture,
        cancel: cancelGesture,
      };
    },
  };
}

/** The curl brush, on a groom whose curl makes coils. */
export const coilsTool: ToolBehaviour = {
  hover: brushTool('curl').hover,
  press(context, pointer) {
    const { active } = context;
    if (!hitAt(context, pointer)) return null;
    const groom = editGraph(active.groom, (graph) =>
      withCoils(graph, Number((30 * millimetre(context)).toPrecision(3)), active.groom.maxLength),
    );
    showStrands(groom);
    return brushTool('curl').press?.({ ...context, active: { ...active, groom } }, pointer) ?? null;
  },
};
