import { PawPrint, Replace } from 'lucide-react';
import type { ReactElement } from 'react';
import { ATTRIBUTE_IDS, ATTRIBUTES } from '../../core/document/attributes';
import type { Groom } from '../../core/document/groom';
import { stanceOf } from '../../state/add-actions';
import { changeGroom } from '../../state/change';
import { runCommand } from '../../state/commands';
import { Button, AddButton } from '../controls/button';
import { Menu } from '../controls/menu';
import { NumberField } from '../controls/number-field';
import { Note, Row } from '../controls/row';
import { Section } from '../controls/section';
import { Segmented } from '../controls/segmented';
import { Switch } from '../controls/switch';
import { PatternItems } from '../list/add-menu';
import { useGroom, useActive } from '../use-document';
import { BaseMapsSection } from './base-maps-section';
import { ChannelsSection } from './channels-section';
import { AttributeField, useMeshUnits } from './fields';
import { PartList } from './part-list';

const BAKE_MODES = [
  { id: 'texel', label: 'Per texel', help: 'Tests every texel, for soft and exact edges.' },
  {
    id: 'face',
    label: 'Per face',
    help: 'A whole polygon is inside when any of its vertices is. Falloff is ignored.',
  },
] as const;

/** The longest hair that a reset gives, as a share of the model's diagonal. */
const USUAL_LENGTH = 0.05;

const set = (label: string, change: Partial<Groom>): void =>
  changeGroom(label, (groom) => ({ ...groom, ...change }));

function PartsSection(): ReactElement {
  const furless = useGroom((groom) => groom.furless);
  const setFurless = (next: readonly string[], name: string, fur: boolean): void =>
    set(`${fur ? 'Grow fur on' : 'Take fur off'} “${name}”`, { furless: next });

  return (
    <Section title="Parts with fur">
      <PartList inverted Control={Switch} used={furless} onChange={setFurless} />
    </Section>
  );
}

export function BaseInspector(): ReactElement {
  const base = useGroom((groom) => groom.base);
  const maxLength = useGroom((groom) => groom.maxLength);
  const bakeMode = useGroom((groom) => groom.bakeMode);
  const active = useActive((open) => open);
  const { size } = useMeshUnits();
  return (
    <>
      <div className="inspector-header">
        <PawPrint aria-hidden />
        <h2>Base</h2>
        <span className="muted ellipsis">What the volumes start from</span>
      </div>
      <Section title="Fur everywhere">
        <NumberField
          {...size}
          label="Max length"
          help="How long hair of length 1 is."
          value={maxLength}
          defaultValue={Number((stanceOf(active).bounds.diagonal * USUAL_LENGTH).toPrecision(2))}
          onChange={(value) => set('Change maximum length', { maxLength: value })}
        />
        {ATTRIBUTE_IDS.map((id) => (
          <AttributeField
            key={id}
            id={id}
            value={base[id]}
            onChange={(value) =>
              set(`Change base ${ATTRIBUTES[id].label.toLowerCase()}`, { base: { ...base, [id]: value } })
            }
          />
        ))}
        <Menu label="Add pattern" trigger={<AddButton label="Add pattern" />}>
          <PatternItems />
        </Menu>
      </Section>
      <PartsSection />
      <ChannelsSection />
      <BaseMapsSection />
      <Section title="Model and baking" folded summary={bakeMode === 'face' ? 'per face' : undefined}>
        <Segmented
          label="Bake mode"
          value={bakeMode}
          options={BAKE_MODES}
          onChange={(mode) => set('Change bake mode', { bakeMode: mode })}
        />
        <Row label="Model">
          <span className="ellipsis">{active.mesh.name}</span>
        </Row>
        <Button icon={Replace} onPress={() => runCommand('replace-model')}>
          Replace the model…
        </Button>
        <Note>Swaps in another model, or another version of this one, and keeps the grooms.</Note>
      </Section>
    </>
  );
}
