import type { ReactElement } from 'react';
import { DEFAULT_SCENE, type StrandView } from '../../core/document/scene';
import { VIEW_RANGES } from '../../state/preferences';
import { changeScene, useView } from '../../state/view';
import { bindFields } from '../controls/bind-fields';
import { NumberField } from '../controls/number-field';
import { Section } from '../controls/section';
import { Segmented } from '../controls/segmented';
import { Switch } from '../controls/switch';

const STYLES = [
  { id: 'ribbons', label: 'Ribbons', help: 'Tapered, at their true width.' },
  { id: 'lines', label: 'Lines', help: 'A pixel wide at most, and quicker to draw.' },
] as const;

/** How the viewport draws strands. Shown only while it does. */
export function StrandSettings(): ReactElement | null {
  const strands = useView(({ scene }) => (scene.mode.kind === 'strands' ? scene.strands : null));
  if (!strands) return null;
  const set = (change: Partial<StrandView>): void => changeScene({ strands: { ...strands, ...change } });
  const field = bindFields(strands, set, DEFAULT_SCENE.strands);
  return (
    <Section title="Drawing strands">
      <NumberField
        {...VIEW_RANGES.percent}
        integer
        label="Preview"
        unit="%"
        help="Draws fewer, wider strands, so the fur looks as dense. Exports have them all."
        {...field('percent')}
      />
      <Segmented label="Draw as" options={STYLES} {...field('style')} />
      <Switch
        label="Shells beneath"
        help="Short shell fur fills the gaps between strands. It is not exported with them."
        {...field('undercoat')}
      />
    </Section>
  );
}
