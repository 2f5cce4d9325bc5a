import { Download } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { CACHE_FORMATS } from '../../core/export/cache-space';
import { estimateBytes } from '../../core/export/strand-export';
import { countOf, formatSize } from '../../core/mesh/formats';
import type { Clip } from '../../core/rig/rig';
import { lastFrameOf, SHOT_LIMITS } from '../../core/rig/shot-steps';
import { STRAND_LIMITS } from '../../core/strands/nodes';
import { planStrands } from '../../core/strands/plan';
import { exportShot } from '../../state/files/export-shot';
import { useStrandExport } from '../../state/files/export-strands';
import { usePlayback } from '../../state/playback';
import { Button } from '../controls/button';
import { Dialog } from '../controls/dialog';
import { NumberField } from '../controls/number-field';
import { Note } from '../controls/row';
import { Segmented } from '../controls/segmented';
import { optionsOf } from '../controls/select';
import { Switch } from '../controls/switch';
import { TaskProgress, useDialogTask } from '../files/dialog-task';
import { SpaceSettings } from '../files/export/space-settings';
import '../files/files.css';
import { useServices } from '../services';
import { useGroom } from '../use-document';

/** A browser's download is one zip, which holds twice this at most. */
const LARGE_BYTES = 2 ** 31;
/** After the first frame, a cache holds only positions. */
const MOVING_SHARE = { abc: 0.4, usda: 0.45, obj: 1 };

interface CacheDialogProps {
  readonly clip: Clip;
  readonly onClose: () => void;
}

export function CacheDialog({ clip, onClose }: CacheDialogProps): ReactElement {
  const { platform } = useServices();
  const { task, start } = useDialogTask();
  const groom = useGroom((open) => open);
  const fps = usePlayback((playback) => playback.fps);
  const options = useStrandExport();
  const { format, count, points } = options;
  const end = lastFrameOf(clip, fps);
  const [[first, last], setRange] = useState([0, end]);
  const [loop, setLoop] = useState(false);
  const own = Math.max(
    1,
    planStrands(groom).branches.reduce((sum, branch) => sum + branch.count, 0),
  );
  const still = estimateBytes(planStrands(groom, { count, points }), { format });
  const bytes = still * (1 + (last - first) * MOVING_SHARE[format]);
  const frame = (value: number): number => Math.min(value, SHOT_LIMITS.frame);

  const footer = (
    <>
      {task ? (
        <TaskProgress task={task} />
      ) : (
        <>
          <span className="muted">
            {countOf(last - first + 1, 'frame')} at {fps} fps, up to about {formatSize(bytes)}
          </span>
          <span className="spacer" />
        </>
      )}
      <Button
        variant="primary"
        icon={Download}
        autoFocus
        isPending={task !== undefined}
        onPress={() =>
          start(() => exportShot(platform, { clip: clip.name, first, last, fps, loop }), onClose)
        }
      >
        Simulate and export
      </Button>
    </>
  );
  return (
    <Dialog title={`Export caches of ${clip.name}`} onClose={onClose} footer={footer}>
      <div className="stack">
        <NumberField
          label="First frame"
          integer
          min={0}
          value={first}
          defaultValue={0}
          onChange={(value) => setRange([frame(value), Math.max(frame(value), last)])}
        />
        <NumberField
          label="Last frame"
          integer
          min={0}
          value={last}
          defaultValue={end}
          onChange={(value) => setRange([Math.min(first, frame(value)), frame(value)])}
        />
        {last > end && (
          <Switch
            label="Repeat the clip past its end"
            help="Otherwise it holds its last pose, and the fur settles."
            value={loop}
            onChange={setLoop}
          />
        )}
        <Segmented
          label="Format"
          value={format}
          options={optionsOf(CACHE_FORMATS)}
          onChange={(id) => useStrandExport.setState({ format: id })}
        />
        <NumberField
          label="Count"
          help="Strands at density 1 everywhere."
          integer
          min={1}
          step={1000}
          value={count ?? own}
          defaultValue={own}
          onChange={(value) =>
            useStrandExport.setState({
              count: value === own ? undefined : Math.min(value, STRAND_LIMITS.count),
            })
          }
        />
        <SpaceSettings space={options} onChange={useStrandExport.setState} />
        {bytes > LARGE_BYTES && (
          <Note tone="warning">
            A browser may not manage this much. “pelage simulate” writes any size from the command line.
          </Note>
        )}
      </div>
    </Dialog>
  );
}
