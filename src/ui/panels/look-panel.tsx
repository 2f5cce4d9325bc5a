import type { ReactElement } from 'react';
import { WHISKER_COLOR } from '../../core/document/bands';
import { isWhisker } from '../../core/document/whiskers';
import { DEFAULT_LOOK, LOOK_SETTINGS, modelSkinOf, USUAL_MEDULLA, type Look } from '../../core/document/look';
import { idsOf } from '../../core/document/tables';
import { changeGroom } from '../../state/change';
import { bindFields, type Bound } from '../controls/bind-fields';
import { ColorField } from '../controls/color-field';
import { NumberField } from '../controls/number-field';
import { Note } from '../controls/row';
import { Section } from '../controls/section';
import { SeedField, SHARE } from '../inspector/fields';
import { useGroom } from '../use-document';
import { BandsSection } from './bands-section';

const USUAL = { whiskerColor: WHISKER_COLOR, medulla: USUAL_MEDULLA, modelSkin: 1 };

export default function LookPanel(): ReactElement {
  const hasWhiskers = useGroom((groom) => groom.volumes.some(isWhisker));
  const own = useGroom((groom) => groom.look);
  const look = { ...USUAL, ...own, modelSkin: modelSkinOf(own) };
  const field = <Key extends keyof typeof look>(key: Key, label: string): Bound<(typeof look)[Key]> => {
    const set = (change: Partial<Look>): void =>
      changeGroom(`Change ${label.toLowerCase()}`, (groom) => ({
        ...groom,
        // The skin's share stops following the fur's once either is set.
        look: { ...groom.look, ...(key === 'modelColor' && { modelSkin: look.modelSkin }), ...change },
      }));
    return bindFields(look, set, { ...DEFAULT_LOOK, ...USUAL })(key);
  };
  return (
    <>
      <Section title="Look">
        {idsOf(LOOK_SETTINGS).map((id) => {
          const { label, help } = LOOK_SETTINGS[id];
          return <NumberField key={id} {...SHARE} label={label} help={help} {...field(id, label)} />;
        })}
        <NumberField
          {...SHARE}
          label="Texture on skin"
          help="How much bare skin shows the model's own texture or vertex colours."
          {...field('modelSkin', 'texture on skin')}
        />
        <NumberField
          {...SHARE}
          label="Medulla"
          help="The core that makes strands of fur soft and bright. Human hair has almost none."
          {...field('medulla', 'medulla')}
        />
        {hasWhiskers && <ColorField label="Whisker colour" {...field('whiskerColor', 'whisker colour')} />}
        <ColorField
          label="Skin colour"
          help="Shows where the fur is thin or bald."
          {...field('skinColor', 'skin colour')}
        />
        <SeedField {...field('seed', 'seed')} />
        <Note>The look is saved with the groom. It changes how fur is drawn, not the maps.</Note>
      </Section>
      <BandsSection />
    </>
  );
}
