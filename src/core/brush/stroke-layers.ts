import { findLayer, freeLayerName } from '../groom/edit-layers';
import type { Groom } from '../groom/groom';
import { BRUSHES, type Brush, type Effect } from './brushes';

/** The layer that "flow from here" writes, and replaces each time. */
export const FLOW_LAYER = 'Flow';

const stemOf = (name: string): string => name.replace(/ \d+$/, '');

export function isBrushLayer(name: string): boolean {
  return Object.values(BRUSHES).some(({ label }) => label === stemOf(name));
}

function overrides(later: Effect, effect: Effect): boolean {
  return (
    Object.keys(effect.values).some((id) => id in later.values) ||
    Object.keys(effect.channels ?? {}).some((name) => Object.hasOwn(later.channels ?? {}, name)) ||
    (effect.flow !== undefined && (later.flow !== undefined || 'direction' in later.values))
  );
}

/**
 * The layer for a new stroke: the selected one if the artist named it, otherwise the brush's own. Where
 * later volumes would cover the stroke, as a trim covers an earlier length layer, a fresh layer goes on top.
 */
export function chooseStrokeLayer(
  groom: Groom,
  brush: Brush,
  effect: Effect,
  selected: string | null,
): string {
  const chosen = findLayer(groom, selected)?.name;
  if (chosen !== undefined && chosen !== FLOW_LAYER && !isBrushLayer(chosen)) return chosen;
  const own = new Set(groom.layers.map(({ name }) => name).filter((name) => stemOf(name) === brush.label));
  const isEmpty = !groom.volumes.some((volume) => volume.layer === chosen);
  if (chosen !== undefined && own.has(chosen) && isEmpty) return chosen;
  for (const volume of groom.volumes.toReversed()) {
    if (volume.layer !== undefined && own.has(volume.layer)) return volume.layer;
    if (overrides(volume, effect)) break;
  }
  return freeLayerName(groom, brush.label);
}
