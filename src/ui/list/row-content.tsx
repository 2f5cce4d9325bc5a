import { ChevronRight, Eye, EyeOff, Headphones, Layers, PawPrint, Repeat } from 'lucide-react';
import { createElement, memo, type ReactElement } from 'react';
import type { Layer, Volume } from '../../core/document/groom';
import { setLayerOpen, useLayout } from '../../state/layout';
import {
  nameLayer,
  nameVolume,
  toggleLayerMuted,
  toggleLayerSolo,
  toggleVolumesMuted,
} from '../../state/selection-actions';
import { IconButton } from '../controls/button';
import { iconOfVolume, MirrorIcon } from '../icons';
import { NameInput } from './name-input';

interface NameProps {
  readonly name: string;
  readonly renaming: boolean;
  readonly onRename: (name: string) => void;
}

function Name({ name, renaming, onRename }: NameProps): ReactElement {
  if (!renaming) return <span className="list-name ellipsis">{name}</span>;
  return (
    <NameInput
      name={name}
      onRename={onRename}
      onClose={() => useLayout.setState({ renaming: false })}
      leave={(input) => input.closest<HTMLElement>('[role=tree]')?.focus()}
    />
  );
}

const ROW_BUTTON = {
  className: 'list-button',
  excludeFromTabOrder: true,
  preventFocusOnPress: true,
  placement: 'right',
} as const;

function MuteButton({
  enabled,
  onPress,
}: {
  readonly enabled: boolean;
  readonly onPress: () => void;
}): ReactElement {
  return (
    <IconButton
      {...ROW_BUTTON}
      icon={enabled ? Eye : EyeOff}
      label={enabled ? 'Mute' : 'Unmute'}
      shortcut="M"
      data-shown={!enabled || undefined}
      onPress={onPress}
    />
  );
}

export function BaseRow(): ReactElement {
  return (
    <>
      <span className="list-icon">
        <PawPrint aria-hidden />
      </span>
      <span className="list-name">Base</span>
      <span className="list-detail list-end">under all volumes</span>
    </>
  );
}

export const VolumeRow = memo(function VolumeRow({
  volume,
  renaming,
}: {
  readonly volume: Volume;
  readonly renaming: boolean;
}): ReactElement {
  const color = volume.values.tipColor ?? volume.values.rootColor;
  return (
    <>
      <span className="list-icon list-grip">
        {createElement(iconOfVolume(volume), { 'aria-hidden': true })}
      </span>
      <Name name={volume.name} renaming={renaming} onRename={(name) => nameVolume(volume, name)} />
      {volume.mirror && <MirrorIcon className="list-mark" aria-hidden />}
      {color && <span className="list-color" style={{ background: color }} />}
      <MuteButton enabled={volume.enabled} onPress={() => toggleVolumesMuted([volume])} />
    </>
  );
});

interface LayerRowProps {
  readonly layer: Layer;
  readonly count: number;
  readonly open: boolean;
  readonly renaming: boolean;
}

export const LayerRow = memo(function LayerRow({
  layer,
  count,
  open,
  renaming,
}: LayerRowProps): ReactElement {
  return (
    <>
      <IconButton
        {...ROW_BUTTON}
        className="list-fold"
        icon={ChevronRight}
        label={open ? 'Fold' : 'Unfold'}
        onPress={() => setLayerOpen(layer.name, !open)}
      />
      <span className="list-icon list-grip">
        {layer.repeat ? <Repeat aria-hidden /> : <Layers aria-hidden />}
      </span>
      <Name name={layer.name} renaming={renaming} onRename={(name) => nameLayer(layer, name)} />
      <span className="list-detail">
        {count}
        {layer.opacity < 1 && ` · ${Math.round(layer.opacity * 100)}%`}
      </span>
      <IconButton
        {...ROW_BUTTON}
        className="list-button list-solo"
        icon={Headphones}
        label="Solo"
        help="Shows this layer alone."
        isSelected={layer.solo}
        data-shown={layer.solo || undefined}
        onPress={() => toggleLayerSolo(layer)}
      />
      <MuteButton enabled={layer.enabled} onPress={() => toggleLayerMuted(layer)} />
    </>
  );
});
