import { Gamepad2, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { leftOutBy, TARGETS, type TargetId } from '../../core/document/export/targets';
import { create } from 'zustand';
import { changeScene, useView } from '../../state/view';
import { IconButton } from '../controls/button';
import { MenuItem, Submenu } from '../controls/menu';
import { Note } from '../controls/row';
import { optionsOf, Select } from '../controls/select';

const TITLE = 'As the engine sees it';
const OPTIONS = [
  { id: 'off' as const, label: 'Off', help: 'Everything that Pelage can show.' },
  ...optionsOf(TARGETS),
];

// Two presets may share their limits, so the choice itself is kept here.
const useChoice = create<{ readonly id: TargetId | null }>(() => ({ id: null }));

function useEngine(): TargetId | null {
  const active = useView(({ scene }) => scene.engine !== null);
  const id = useChoice((choice) => choice.id);
  return active ? id : null;
}

export function chooseEngine(id: TargetId | 'off'): void {
  useChoice.setState({ id: id === 'off' ? null : id });
  changeScene({ engine: id === 'off' ? null : TARGETS[id].limits });
}

function describeLimits(id: TargetId): string {
  const leftOut = leftOutBy(id).join(', ').toLowerCase();
  const sampling = TARGETS[id].limits.perVertex
    ? '8-bit maps, with length and direction read only at vertices.'
    : '8-bit maps.';
  const thinning = TARGETS[id].limits.densityAsLength ? ' Thin fur arrives as short fur.' : '';
  return `${sampling}${thinning} Left out: ${leftOut}.`;
}

export function EngineMenu(): ReactElement {
  const engine = useEngine();
  return (
    <Submenu label={TITLE}>
      {OPTIONS.map(({ id, label }) => (
        <MenuItem key={id} checked={id === (engine ?? 'off')} onAction={() => chooseEngine(id)}>
          {label}
        </MenuItem>
      ))}
    </Submenu>
  );
}

export function EngineField(): ReactElement {
  const engine = useEngine();
  return (
    <>
      <Select label="Target" value={engine ?? 'off'} options={OPTIONS} onChange={chooseEngine} />
      <Note>
        {engine
          ? describeLimits(engine)
          : 'Previews the fur within the limits of a game’s shader. The groom is not changed.'}
      </Note>
    </>
  );
}

export function EngineBanner(): ReactElement | null {
  const engine = useEngine();
  if (!engine) return null;
  return (
    <div className="notice floating" role="status">
      <Gamepad2 aria-hidden />
      <div className="notice-body">
        <p>
          <strong>Engine preview: {TARGETS[engine].label}.</strong>{' '}
          <span className="muted">{describeLimits(engine)}</span>
        </p>
      </div>
      <IconButton icon={X} label="Leave the engine preview" onPress={() => chooseEngine('off')} />
    </div>
  );
}
