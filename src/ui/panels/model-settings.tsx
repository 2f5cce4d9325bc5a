import { ChevronDown, FlipVertical2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { Dialog, DialogTrigger, Popover } from 'react-aria-components';
import { UP_AXES } from '../../core/base/up-axis';
import { UNITS, type UnitId } from '../../core/document/export/cache-space';
import type { Model } from '../../core/document/project';
import { idsOf } from '../../core/document/tables';
import { stanceOf } from '../../state/add-actions';
import { changePose } from '../../state/files/change-pose';
import { setUnit, setUpAxis, flipTextures } from '../../state/model-actions';
import { Button } from '../controls/button';
import { NumberField } from '../controls/number-field';
import { Note } from '../controls/row';
import { Segmented } from '../controls/segmented';
import { optionsOf, Select } from '../controls/select';
import { useServices } from '../services';
import { useProject } from '../use-document';

const AXES = UP_AXES.map((id) => ({ id, label: id.toUpperCase() }));
const POSES = [
  { id: 'default', label: 'Default', help: 'As the file stands with no clip playing.' },
  { id: 'bind', label: 'Bind', help: 'As the skin was modelled, which is usually symmetric.' },
] as const;

const unitOf = (metresPerUnit: number): UnitId | undefined =>
  idsOf(UNITS).find((id) => Math.abs(UNITS[id].metres / metresPerUnit - 1) < 1e-6);

const describeUnit = (metresPerUnit: number): string =>
  unitOf(metresPerUnit) ?? `${Number((metresPerUnit * 1000).toPrecision(3))} mm units`;

function describeFile({ mesh: { up, metresPerUnit } }: Model): string {
  const unit = metresPerUnit && unitOf(metresPerUnit);
  const said = [
    unit ? UNITS[unit].label.toLowerCase() : metresPerUnit && describeUnit(metresPerUnit),
    up && `${up.toUpperCase()} up`,
  ].filter(Boolean);
  return said.length > 0 ? `The file says ${said.join(', ')}.` : 'The file does not say its unit or axis.';
}

/** What the model's numbers mean. None of it moves a vertex or a volume. */
export function ModelSettings(): ReactElement {
  const { platform } = useServices();
  const model = useProject((project) => project.model);
  const { mesh, up, metresPerUnit, pose } = model;
  const { min, max, diagonal } = stanceOf({ mesh, up }).bounds;
  const axis = up === 'y' ? 1 : 2;
  // A rug has no height to go by.
  const [label, extent] =
    max[axis] - min[axis] > diagonal / 100 ? ['Height', max[axis] - min[axis]] : ['Diagonal', diagonal];
  const millimetres = extent * metresPerUnit * 1000;
  return (
    <>
      <Select
        label="Unit"
        help="What one unit of the model’s file is."
        value={unitOf(metresPerUnit) ?? null}
        placeholder={describeUnit(metresPerUnit)}
        options={optionsOf(UNITS)}
        onChange={(id) => setUnit(UNITS[id].metres)}
      />
      <NumberField
        label={label}
        help="The model’s size in life. Type it to set the unit from that."
        unit="mm"
        min={0.001}
        step={Math.min(1, 10 ** Math.floor(Math.log10(millimetres / 100)))}
        value={millimetres}
        onChange={(wanted) => setUnit(wanted / 1000 / extent)}
      />
      <Segmented
        label="Up axis"
        help="Gravity, wind and exports follow it."
        value={up}
        options={AXES}
        onChange={setUpAxis}
      />
      {mesh.hasBindPose && (
        <Segmented
          label="Pose"
          help="The pose that you groom in."
          value={pose}
          options={POSES}
          onChange={(id) => void changePose(platform, id)}
        />
      )}
      <Note>{describeFile(model)}</Note>
      {mesh.materials.some(({ texture }) => texture) && (
        <Button icon={FlipVertical2} onPress={flipTextures}>
          Flip the texture
        </Button>
      )}
    </>
  );
}

/** The model's name, unit and axis, which open its settings. */
export function ModelButton(): ReactElement {
  const { mesh, up, metresPerUnit, pose } = useProject((project) => project.model);
  const facts = [
    describeUnit(metresPerUnit),
    `${up.toUpperCase()} up`,
    ...(pose === 'bind' ? ['bind pose'] : []),
  ];
  return (
    <DialogTrigger>
      <Button
        variant="quiet"
        className="model-button wide-only"
        aria-label={`Model: ${mesh.name}, ${facts.join(', ')}`}
      >
        <span className="ellipsis">{mesh.name}</span>
        <span className="muted ellipsis">{facts.join(' · ')}</span>
        <ChevronDown aria-hidden />
      </Button>
      <Popover className="popover" placement="bottom" offset={4}>
        <Dialog className="stack model-settings" aria-label="Model">
          <ModelSettings />
        </Dialog>
      </Popover>
    </DialogTrigger>
  );
}
