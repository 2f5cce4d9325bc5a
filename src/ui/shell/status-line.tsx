import type { ReactElement } from 'react';
import { useActivity } from '../../state/activity';
import { useDocument } from '../../state/document';
import { countOf } from '../../core/base/formats';
import { TaskProgress } from '../files/dialog-task';

export function Tasks(): ReactElement | null {
  const tasks = useActivity((activity) => activity.tasks);
  const task = tasks.findLast(({ cancel }) => cancel) ?? tasks.at(-1);
  return task ? <TaskProgress task={task} /> : null;
}

function Figures(): ReactElement {
  const triangles = useDocument(({ active }) => (active?.mesh.triangles.length ?? 0) / 3);
  const volumes = useDocument(({ active }) => active?.groom.volumes.length ?? 0);
  return (
    <span className="status-figures">
      {triangles > 0 && `${countOf(triangles, 'triangle')} · ${countOf(volumes, 'volume')}`}
    </span>
  );
}

export function StatusLine(): ReactElement {
  const hint = useActivity((activity) => activity.hint);
  return (
    <footer className="status-line">
      <span className="spacer ellipsis">{hint}</span>
      <Tasks />
      <span className="status-drawing">Drawing…</span>
      <Figures />
    </footer>
  );
}
