import type { ReactElement } from 'react';
import { formatCount } from '../../../../core/base/formats';
import { CARD_DEFAULTS } from '../../../../core/document/export/cards';
import { EXPORT_SIZES } from '../../../../core/document/export/options';
import {
  SHIP_HAIR,
  SHIP_LIMITS,
  SHIP_TARGETS,
  type ShipOptions,
} from '../../../../core/document/export/ship';
import {
  describeLeftBehind,
  hasBudget,
  settingsForTarget,
  usualBudget,
} from '../../../../core/document/export/ship-checks';
import { SHIP_NOTES } from '../../../../core/document/export/ship-notes';
import { changeExportSettings } from '../../../../state/settings';
import { NumberField } from '../../../controls/number-field';
import { Note, Row } from '../../../controls/row';
import { optionsOf, Select } from '../../../controls/select';
import { useMesh, useProject, useSettings } from '../../../use-document';
import type { DialogTask } from '../../dialog-task';
import { CountProblems, GrownField, useGroomCounts } from '../strand-counts';
import { ShipContents } from './ship-contents';
import { ShipProblems } from './ship-problems';
import './ship.css';
import { TargetCards } from './target-cards';
import { VrchatRanks } from './vrchat-ranks';

const SIZES = EXPORT_SIZES.filter((id) => id <= SHIP_LIMITS.size[1]);

/** As with the other settings, a value that equals the target's own goes on following the target. */
function SizeField({
  size,
  usual,
}: {
  readonly size: number | undefined;
  readonly usual: number;
}): ReactElement {
  return (
    <Select
      label="Map size"
      help="Larger maps hold finer detail, and take more memory where the model is shown."
      value={size ?? usual}
      options={SIZES.map((id) => ({ id, label: `${id} × ${id}` }))}
      placeholder={`${size} × ${size}`}
      onChange={(chosen) => changeExportSettings('ship', { size: chosen === usual ? undefined : chosen })}
    />
  );
}

function HairField({ target, hair = 'auto' }: ShipOptions): ReactElement {
  // Quest allows no transparency.
  const options = optionsOf(SHIP_HAIR).filter(({ id }) => target !== 'quest' || id !== 'cards');
  return (
    <Select
      label="Hair"
      help={SHIP_HAIR[hair].help}
      value={target === 'quest' && hair === 'cards' ? 'tufts' : hair}
      options={options}
      onChange={(chosen) => changeExportSettings('ship', { hair: chosen === 'auto' ? undefined : chosen })}
    />
  );
}

function BudgetField(options: ShipOptions): ReactElement {
  const [{ triangles }, usual] = [options, usualBudget(options, useMesh())];
  return (
    <NumberField
      label="Budget"
      help="The most triangles that the model and its fur may have together. More give smoother fur."
      unit="triangles"
      integer
      min={SHIP_LIMITS.triangles[0]}
      step={1000}
      value={triangles ?? usual}
      defaultValue={usual}
      onChange={(value) =>
        changeExportSettings('ship', {
          triangles: value === usual ? undefined : Math.min(value, SHIP_LIMITS.triangles[1]),
        })
      }
    />
  );
}

function StrandFields(): ReactElement {
  const counted = useGroomCounts('ship');
  return (
    <>
      <GrownField tab="ship" {...counted} />
      <CountProblems {...counted} />
    </>
  );
}

function TriangleCount(options: ShipOptions): ReactElement {
  const { target, triangles, hair } = options;
  const mesh = useMesh();
  const bare = mesh.partOf.length;
  const left = (triangles ?? usualBudget(options, mesh)) - bare;
  const added = left > 0 && left < Infinity && hair !== 'plain' ? left : 0;
  return (
    <>
      <Row label="Triangles">
        <p className="ship-triangles">
          {formatCount(bare)}{' '}
          <span className="muted">
            in the model{left > 0 && left < Infinity && `, and up to ${formatCount(left)} of fur`}
            {left === Infinity &&
              hair !== 'plain' &&
              `, and up to ${formatCount(CARD_DEFAULTS.triangles)} in any cards`}
          </span>
        </p>
      </Row>
      {SHIP_NOTES[target].isRanked && (
        <VrchatRanks platform={target === 'quest' ? 'Quest' : 'PC'} triangles={bare + added} />
      )}
    </>
  );
}

export function ShipSettings(task: DialogTask): ReactElement {
  const options = settingsForTarget(useSettings().ship);
  const usual = SHIP_TARGETS[options.target];
  const leftBehind = useProject(({ accessories }) => describeLeftBehind(accessories));
  return (
    <>
      <TargetCards target={options.target} />
      <div className="export-columns ship-details">
        <div className="stack">
          <p className="muted ship-help">{usual.help}</p>
          {usual.size && <SizeField size={options.size} usual={usual.size} />}
          {!usual.hasStrands && <HairField {...options} />}
          {hasBudget(options) && <BudgetField {...options} />}
          {usual.hasStrands && <StrandFields />}
          <TriangleCount {...options} />
          {leftBehind && <Note tone="info">{leftBehind}</Note>}
        </div>
        <ShipContents target={options.target} />
      </div>
      <ShipProblems options={options} {...task} />
    </>
  );
}
