import { ChevronDown, Focus, Pause, Play } from 'lucide-react';
import { useEffect, type ReactElement } from 'react';
import { Toolbar } from 'react-aria-components';
import { idsOf } from '../../core/document/tables';
import { useDocument } from '../../state/document';
import { pickReference } from '../../state/files/pictures';
import { VIEW_SIDES } from '../../state/ports/viewport';
import { changeScene, useView } from '../../state/view';
import { Button, CommandButton } from '../controls/button';
import { CommandItem, Menu, MenuItem, MenuSection, MenuSeparator } from '../controls/menu';
import { Tooltip } from '../controls/tooltip';
import { isSameMode, useMapChoices } from '../map-choices';
import { useServices } from '../services';
import { useMedia } from '../use-media';
import { EngineMenu } from './engine-picker';

const PLAIN_MODES = [
  { mode: { kind: 'fur' }, label: 'Fur', shortcut: '1' },
  { mode: { kind: 'strands' }, label: 'Strands', shortcut: '0' },
  { mode: { kind: 'cards' }, label: 'Cards', shortcut: 'Shift+K' },
  { mode: { kind: 'skin' }, label: 'Skin', shortcut: '2' },
  { mode: { kind: 'tubes' }, label: 'Tubes', shortcut: '6' },
] as const;
/** How many of them have a button of their own on a wide screen. */
const WIDE_MODES = 4;

interface Props {
  /** Whether the bar is at the top of the viewport, so that its menus open downward. */
  readonly isAtTop: boolean;
}

function ViewModes({ isAtTop }: Props): ReactElement {
  const isNarrow = useMedia('(max-width: 1099px)');
  const current = useView(({ scene }) => scene.mode);
  const maps = useMapChoices();
  const map = maps.find(({ mode }) => isSameMode(mode, current));
  const plain = PLAIN_MODES.find(({ mode }) => isSameMode(mode, current));
  // The channel on show can be renamed, removed or undone.
  useEffect(() => {
    if (!map && !plain) changeScene({ mode: { kind: 'fur' } });
  }, [map, plain]);

  const buttons = isNarrow ? 0 : WIDE_MODES;
  const listed = map ?? PLAIN_MODES.slice(buttons).find((each) => each === plain);
  const shown = listed?.label ?? 'Other';
  const trigger = (
    <Button
      variant="quiet"
      className="mode-button"
      data-current={(listed && !isNarrow) || undefined}
      aria-label={`Show: ${shown}`}
    >
      <span className="ellipsis">{shown}</span>
      <ChevronDown aria-hidden />
    </Button>
  );
  return (
    <>
      {PLAIN_MODES.slice(0, buttons).map(({ mode, label, shortcut }) => (
        <Tooltip key={label} label={`Show ${mode.kind}`} shortcut={shortcut} placement="top">
          <Button
            variant="quiet"
            className="mode-button"
            aria-pressed={mode === plain?.mode}
            onPress={() => changeScene({ mode })}
          >
            {label}
          </Button>
        </Tooltip>
      ))}
      <Menu label="View mode" trigger={trigger} placement={isAtTop ? 'bottom start' : 'top start'}>
        {PLAIN_MODES.slice(buttons).map(({ mode, label }) => (
          <MenuItem key={label} checked={mode === plain?.mode} onAction={() => changeScene({ mode })}>
            {label}
          </MenuItem>
        ))}
        <MenuSection title="Show on the surface">
          {maps.map(({ key, mode, label }) => (
            <MenuItem key={key} checked={key === map?.key} onAction={() => changeScene({ mode })}>
              {label}
            </MenuItem>
          ))}
        </MenuSection>
      </Menu>
    </>
  );
}

function ViewMenu({ isAtTop }: Props): ReactElement {
  const { platform } = useServices();
  const hasReference = useDocument(({ project }) => project?.reference !== undefined);
  const showVolumes = useView((view) => view.showVolumes);
  const showFlow = useView((view) => view.showFlow);
  const trigger = (
    <Button variant="quiet" className="mode-button">
      View <ChevronDown aria-hidden />
    </Button>
  );
  return (
    <Menu label="View" trigger={trigger} placement={isAtTop ? 'bottom start' : 'top start'}>
      <CommandItem id="show-volumes" checked={showVolumes} />
      <CommandItem id="show-flow" checked={showFlow} />
      <MenuSeparator />
      {idsOf(VIEW_SIDES).map((side) => (
        <CommandItem key={side} id={`look-${side}`} />
      ))}
      <MenuItem onAction={() => void pickReference(platform)}>
        {hasReference ? 'Change the reference picture…' : 'Reference picture…'}
      </MenuItem>
      <MenuSeparator />
      <EngineMenu />
    </Menu>
  );
}

export function ViewBar({ isAtTop }: Props): ReactElement {
  const playing = useView((view) => view.playing);
  const placement = isAtTop ? 'bottom' : 'top';
  return (
    <Toolbar className="view-bar bar floating" aria-label="View">
      <ViewModes isAtTop={isAtTop} />
      <span className="divider" />
      <ViewMenu isAtTop={isAtTop} />
      <CommandButton command="frame" icon={Focus} placement={placement} />
      <CommandButton
        command="play"
        icon={playing ? Pause : Play}
        label={playing ? 'Pause' : 'Play'}
        placement={placement}
      />
    </Toolbar>
  );
}
