import { Bone, RotateCcw } from 'lucide-react';
import type { ReactElement } from 'react';
import { PRESETS } from '../../core/edit/presets/presets';
import { MARKINGS } from '../../core/edit/markings';
import { idsOf } from '../../core/document/tables';
import { layerMadeBy } from '../../core/edit/generated';
import { isPainted } from '../../core/edit/presets/starter-groom';
import { chooseMarking } from '../../state/generate-actions';
import { choosePreset, keepModelColors, resetLandmarks } from '../../state/preset-actions';
import { chooseTool, useTools } from '../../state/tools';
import { Button } from '../controls/button';
import { PresetTile } from '../controls/preset-tile';
import { Note } from '../controls/row';
import { Section } from '../controls/section';
import { Segmented } from '../controls/segmented';
import { optionsOf } from '../controls/select';
import { Switch } from '../controls/switch';
import { HairstyleGallery } from '../hair/hairstyle-gallery';
import { useServices } from '../services';
import { useGroom, useMesh } from '../use-document';

const MARKING_OPTIONS = [{ id: 'none' as const, label: 'None' }, ...optionsOf(MARKINGS)];

export default function PresetsPanel(): ReactElement {
  const { platform } = useServices();
  const hasBody = useGroom((groom) => groom.anatomy !== undefined);
  const hasColors = isPainted(useMesh());
  const keepsColors = useTools((tools) => tools.keepsColors);
  const isMoving = useTools(({ tool }) => tool === 'landmarks');
  const marking = useGroom((groom) =>
    idsOf(MARKINGS).find((id) => id === layerMadeBy(groom, 'marking')?.variant),
  );
  return (
    <>
      <Section title="Animals">
        {hasColors && (
          <Switch
            label="Keep the model’s colours"
            value={keepsColors}
            onChange={(on) => void keepModelColors(platform, on)}
          />
        )}
        <div className="preset-gallery">
          {idsOf(PRESETS).map((id) => (
            <PresetTile
              key={id}
              id={id}
              label={PRESETS[id].label}
              help={PRESETS[id].help}
              onPress={() => void choosePreset(platform, id)}
            />
          ))}
        </div>
        <Note>A preset finds the face, legs and tail, and replaces the last one. Your own volumes stay.</Note>
        {hasBody && (
          <div className="button-pair">
            <Button
              icon={Bone}
              aria-pressed={isMoving}
              onPress={() => chooseTool(isMoving ? 'select' : 'landmarks')}
            >
              {isMoving ? 'Hide landmarks' : 'Move landmarks'}
            </Button>
            {isMoving && (
              <Button icon={RotateCcw} onPress={() => void resetLandmarks(platform.run)}>
                Find them again
              </Button>
            )}
          </div>
        )}
      </Section>
      <Section title="Hairstyles">
        <HairstyleGallery />
      </Section>
      <Section title="Markings">
        <div className="row-control markings">
          <Segmented
            bare
            label="Markings"
            value={marking ?? 'none'}
            options={MARKING_OPTIONS}
            onChange={(id) => chooseMarking(id === 'none' ? null : id)}
          />
        </div>
      </Section>
    </>
  );
}
