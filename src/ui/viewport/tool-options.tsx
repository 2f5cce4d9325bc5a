import { Layers2, Plus, RotateCcw, ScanEye, Spline } from 'lucide-react';
import { Fragment, type ReactElement, type ReactNode } from 'react';
import { MASK_KINDS } from '../../core/document/mask-kinds';
import { BRUSH_MODES } from '../../core/edit/brush/brush-modes';
import { BRUSHES, COLOR_TARGETS } from '../../core/edit/brush/brushes';
import type { Channel } from '../../core/document/groom';
import { SHAPES } from '../../core/document/shapes/table';
import { addCustomChannel, stanceOf } from '../../state/add-actions';
import { useSelection } from '../../state/selection';
import { GIZMO_MODES, isBrush, TOOLS, type ToolOption } from '../../state/tool-table';
import {
  BRUSH_SIZE,
  brushValue,
  chooseGizmo,
  chooseShape,
  setBrushValue,
  useTools,
  type ToolsState,
} from '../../state/tools';
import { bindFields, type Bound } from '../controls/bind-fields';
import { Button, CommandButton, IconButton } from '../controls/button';
import { ColorField } from '../controls/color-field';
import { NumberField } from '../controls/number-field';
import { Segmented } from '../controls/segmented';
import { optionsOf, Select } from '../controls/select';
import { GIZMO_ICONS, MirrorIcon, SHAPE_ICONS } from '../icons';
import { AXIS_OPTIONS, useMeshUnits, SHARE } from '../inspector/fields';
import { useGroom, useActive } from '../use-document';

const set = useTools.setState;
const DEFAULTS = useTools.getInitialState();
const PLACEABLE = optionsOf(SHAPES, SHAPE_ICONS).filter(({ id }) => SHAPES[id].family !== 'space');

const field = <Key extends keyof ToolsState>(tools: ToolsState, key: Key): Bound<ToolsState[Key]> =>
  bindFields(tools, set, DEFAULTS)(key);

function share(label: string, bound: Bound<number>): ReactElement {
  return <NumberField bare label={label} prefix={label} {...SHARE} {...bound} />;
}

const amountOf = (tools: ToolsState): ReactNode =>
  tools.mode !== 'smooth' && share('Amount', field(tools, 'amount'));

/** It is kept as a share of the model, so that it suits the next model too. */
function BrushSize(): ReactElement {
  const tools = useTools();
  const diagonal = useActive((active) => stanceOf(active).bounds.diagonal) || 1;
  const { step, scale, unit } = useMeshUnits().place;
  return (
    <NumberField
      bare
      label="Size"
      prefix="Size"
      help="The brush’s radius. [ and ] change it."
      unit={unit}
      scale={scale * diagonal}
      step={step / diagonal}
      min={BRUSH_SIZE.min}
      max={BRUSH_SIZE.max}
      {...field(tools, 'size')}
    />
  );
}

const CONTROLS: Readonly<Record<ToolOption, (tools: ToolsState, channels: readonly Channel[]) => ReactNode>> =
  {
    gizmo: ({ gizmo }) => (
      <Segmented
        bare
        label="Gizmo"
        value={gizmo}
        options={optionsOf(GIZMO_MODES, GIZMO_ICONS)}
        onChange={chooseGizmo}
      />
    ),
    shape: ({ shape }) => (
      <Segmented bare label="Shape to place" value={shape} options={PLACEABLE} onChange={chooseShape} />
    ),
    size: () => <BrushSize />,
    strength: (tools) => share('Strength', field(tools, 'strength')),
    softness: (tools) => share('Softness', field(tools, 'softness')),
    mode: (tools) => (
      <Select bare label="Brush mode" options={optionsOf(BRUSH_MODES)} {...field(tools, 'mode')} />
    ),
    mask: (tools) => (
      <>
        <Segmented bare label="Mask by" options={optionsOf(MASK_KINDS)} {...field(tools, 'maskKind')} />
        {tools.maskKind === 'color' && share('Tolerance', field(tools, 'tolerance'))}
      </>
    ),
    through: ({ through }) => (
      <IconButton
        icon={Layers2}
        label="Reach through"
        help="Acts on all the hair under the brush, however far back."
        isSelected={through}
        onPress={() => set({ through: !through })}
      />
    ),
    alongSurface: ({ alongSurface }) => (
      <IconButton
        icon={Spline}
        label="Along the surface"
        help="Never reaches across a gap, so that painting an ear leaves the head alone."
        isSelected={alongSurface}
        onPress={() => set({ alongSurface: !alongSurface })}
      />
    ),
    value: (tools) => {
      const { tool } = tools;
      if (tools.mode !== 'set') return amountOf(tools);
      if (!isBrush(tool) || !BRUSHES[tool].value) return null;
      const { label, default: defaultValue } = BRUSHES[tool].value;
      const onChange = (value: number): void => setBrushValue(tool, value);
      return share(label, { value: brushValue(tools, tool), defaultValue, onChange });
    },
    color: (tools) => (
      <>
        {tools.mode === 'set' ? (
          <ColorField bare label="Brush colour" value={tools.color} onChange={(color) => set({ color })} />
        ) : (
          amountOf(tools)
        )}
        <Select
          bare
          label="Part of the hair"
          options={optionsOf(COLOR_TARGETS)}
          {...field(tools, 'colorTarget')}
        />
      </>
    ),
    channel: (tools, channels) => {
      if (channels.length === 0)
        return (
          <Button icon={Plus} onPress={addCustomChannel}>
            Add a channel
          </Button>
        );
      const { name } = channels.find((each) => each.name === tools.channel) ?? channels[0];
      const options = channels.map((each) => ({ id: each.name, label: each.name }));
      return (
        <Select bare label="Channel to paint" options={options} {...field(tools, 'channel')} value={name} />
      );
    },
    frontOnly: ({ frontOnly }) => (
      <IconButton
        icon={ScanEye}
        label="Front faces only"
        help="Leaves the far side of an ear or a leg alone."
        isSelected={frontOnly}
        onPress={() => set({ frontOnly: !frontOnly })}
      />
    ),
    symmetry: ({ symmetry }) => (
      <>
        <CommandButton
          command="symmetry"
          icon={MirrorIcon}
          help="Mirrors what you add next."
          isSelected={symmetry !== null}
        />
        {symmetry && (
          <Segmented
            bare
            label="Symmetry axis"
            value={symmetry}
            options={AXIS_OPTIONS}
            onChange={(axis) => set({ symmetry: axis })}
          />
        )}
      </>
    ),
  };

function resetNumbers(): void {
  const { size, strength, softness } = DEFAULTS;
  set(({ tool, values }) => ({ size, strength, softness, values: { ...values, [tool]: undefined } }));
}

export function ToolOptions(): ReactElement {
  const tools = useTools();
  const channels = useGroom((groom) => groom.channels);
  const { label, help, options } = TOOLS[tools.tool];
  const isIdle = useSelection(
    ({ volumes, accessory }) => tools.tool === 'select' && volumes.length === 0 && accessory === null,
  );
  return (
    <div
      className="tool-options bar floating"
      role="group"
      aria-label="Tool options"
      data-idle={isIdle || undefined}
    >
      <strong>{label}</strong>
      {!options.includes('size') && !options.includes('gizmo') && !options.includes('mask') && (
        <span className="tool-help muted">{help}</span>
      )}
      {options.map((option) => (
        <Fragment key={`${tools.tool} ${option}`}>{CONTROLS[option](tools, channels)}</Fragment>
      ))}
      {options.includes('size') && (
        <IconButton className="wide-only" icon={RotateCcw} label="Reset the numbers" onPress={resetNumbers} />
      )}
    </div>
  );
}
