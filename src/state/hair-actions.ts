import { UP } from '../core/base/up-axis';
import { scale, type Vec3 } from '../core/base/vec3';
import { graphOf } from '../core/document/graph/default-graph';
import type { Groom } from '../core/document/groom';
import { longestOf, type Guide } from '../core/document/guides';
import { settleGuides } from '../core/edit/hair/sculpt';
import { skinOf } from '../core/edit/hair/skin';
import { tidy } from '../core/edit/presets/starter-groom';
import { changeGroom } from './change';
import { useDocument } from './document';
import { runOnProject } from './files/turns';
import type { RunJob } from './ports/platform';
import { useTools } from './tools';

export async function turnIntoGuides(run: RunJob): Promise<void> {
  await runOnProject('Making guides', async (_, task) => {
    const { active } = useDocument.getState();
    const groom = active && (await run('turnIntoGuides', [active], task));
    if (groom && useDocument.getState().active === active) changeGroom('Turn into guides', () => groom);
  });
}

/** The selected guides of a groom, or undefined if none of them is. */
export function selectedOf({ guides = [] }: Groom): ReadonlySet<Vec3> | undefined {
  const { selectedGuides } = useTools.getState();
  return selectedGuides.size > 0 && guides.some(({ root }) => selectedGuides.has(root))
    ? selectedGuides
    : undefined;
}

/** The maximum length follows the guides, unless a coat of the graph grows by it. */
export function withGuides(groom: Groom, guides: readonly Guide[]): Groom {
  if (guides === groom.guides) return groom;
  const isFollowed = guides.length > 0 && graphOf(groom).nodes.every(({ kind }) => kind !== 'distribute');
  return { ...groom, guides, maxLength: isFollowed ? tidy(longestOf(guides)) : groom.maxLength };
}

export function settleHair(): void {
  const { active } = useDocument.getState();
  if (!active) return;
  changeGroom('Settle the hair', (groom) =>
    withGuides(
      groom,
      settleGuides(groom.guides ?? [], skinOf(active.mesh), {
        down: scale(UP[active.up], -1),
        only: selectedOf(groom),
      }),
    ),
  );
}

export const thawHair = (): void =>
  changeGroom('Thaw the hair', (groom) =>
    withGuides(
      groom,
      (groom.guides ?? []).map((guide) => (guide.frozen ? { ...guide, frozen: 0 } : guide)),
    ),
  );
