import { useState, type ReactElement } from 'react';
import { closeFileDialog } from '../../state/files/dialogs';
import { saveRender } from '../../state/files/export';
import { Button } from '../controls/button';
import { Dialog } from '../controls/dialog';
import { NumberField } from '../controls/number-field';
import { Note } from '../controls/row';
import { Segmented } from '../controls/segmented';
import { Select } from '../controls/select';
import { Switch } from '../controls/switch';
import { useServices } from '../services';
import { TaskProgress, useDialogTask } from './dialog-task';

const KINDS = [
  { id: 'picture', label: 'Picture' },
  { id: 'turntable', label: 'Turntable video' },
] as const;

const SIZES = (
  [
    ['HD', 1280, 720],
    ['Full HD', 1920, 1080],
    ['4K', 3840, 2160],
    ['Square', 1080, 1080],
    ['Large square', 2048, 2048],
    ['Portrait', 1080, 1920],
  ] as const
).map(([id, width, height]) => ({ id, label: `${id}, ${width} × ${height}`, width, height }));

const FRAME_RATES = [24, 30, 60].map((id) => ({ id, label: String(id) }));
const SIDE = { min: 64, max: 4096, integer: true, unit: 'px' } as const;

/** Video encoders need even sides. */
const even = (side: number): number => side - (side % 2);

export function PictureDialog(): ReactElement {
  const { platform, viewport } = useServices();
  const { task, start } = useDialogTask();
  const [kind, setKind] = useState<(typeof KINDS)[number]['id']>('picture');
  const [{ width, height }, setSize] = useState<{ width: number; height: number }>(SIZES[1]);
  const [transparent, setTransparent] = useState(false);
  const [seconds, setSeconds] = useState(6);
  const [fps, setFps] = useState(30);

  const save = (): Promise<true | undefined> =>
    kind === 'picture'
      ? saveRender(platform, 'Rendering', (context) =>
          viewport.renderPicture({ width, height, transparent }, context),
        )
      : saveRender(platform, 'Rendering the turntable', (context) =>
          viewport.renderTurntable({ width: even(width), height: even(height), seconds, fps }, context),
        );
  const footer = (
    <>
      {task && <TaskProgress task={task} />}
      <Button variant="primary" isDisabled={Boolean(task)} onPress={() => start(save, closeFileDialog)}>
        {kind === 'picture' ? 'Save PNG' : 'Save video'}
      </Button>
    </>
  );
  return (
    <Dialog title="Picture or video" size="small" onClose={closeFileDialog} footer={footer}>
      <Segmented label="Kind" bare value={kind} options={KINDS} onChange={setKind} />
      <Select
        label="Size"
        placeholder="Custom"
        value={SIZES.find((size) => size.width === width && size.height === height)?.id ?? null}
        options={SIZES}
        onChange={(id) => setSize(SIZES.find((size) => size.id === id) ?? { width, height })}
      />
      <NumberField
        label="Width"
        {...SIDE}
        value={width}
        onChange={(side) => setSize({ width: side, height })}
      />
      <NumberField
        label="Height"
        {...SIDE}
        value={height}
        onChange={(side) => setSize({ width, height: side })}
      />
      {kind === 'picture' ? (
        <Switch label="Transparent background" value={transparent} onChange={setTransparent} />
      ) : (
        <>
          <NumberField
            label="One turn"
            unit="s"
            min={1}
            max={20}
            integer
            value={seconds}
            onChange={setSeconds}
          />
          <Segmented label="Frame rate" value={fps} options={FRAME_RATES} onChange={setFps} />
        </>
      )}
      <Note>Drawn at full quality from the current view and lighting, without volumes or gizmos.</Note>
    </Dialog>
  );
}
