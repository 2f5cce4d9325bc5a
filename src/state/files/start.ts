import { SAMPLES } from '../../core/document/samples';
import { messageOf, notify, runTask, useActivity } from '../activity';
import { useDocument } from '../document';
import type { PlatformPort } from '../ports/platform';
import { reportStorageProblem } from './autosave';
import { showFileDialog } from './dialogs';
import { replaceProject } from './replace';
import { openSample, showSample } from './samples';
import { runInTurn } from './turns';

/** Milliseconds in which a groom that is too heavy to draw would freeze the page. */
const FIRST_FRAMES = 500;

/** Cancelling leaves the autosave where it is: the way out if it should ever fail to load. */
async function resume(platform: PlatformPort): Promise<void> {
  const resumed = await runTask('Restoring your work', (task) =>
    Promise.race([
      platform.autosave.resume(task).catch((error: unknown) => {
        if (!task.signal.aborted) reportStorageProblem(error);
        return undefined;
      }),
      new Promise<undefined>((resolve) => task.signal.addEventListener('abort', () => resolve(undefined))),
    ]),
  );
  const { project, problem } = resumed ?? {};
  if (problem) {
    const instead = project ? 'An earlier autosave' : 'The sample';
    const action = { label: 'Show autosaves', run: () => showFileDialog({ kind: 'projects' }) };
    notify('warning', `${problem} It has been kept. ${instead} is open instead.`, action, { lasting: true });
  }
  if (!project) return;
  await replaceProject('Restore', project);
  const stop = useActivity.subscribe(({ frame, tasks }) => {
    if (!frame || tasks.length > 0) return;
    stop();
    setTimeout(() => platform.autosave.restored(), FIRST_FRAMES);
  });
}

/** Opens the first project. `opened` is waited for before anything else may change it. */
export function openFirstProject(platform: PlatformPort, opened: () => Promise<void>): Promise<void> {
  return runInTurn(
    'Starting',
    async (turn) => {
      try {
        await resume(platform);
        if (!useDocument.getState().project) await showSample(platform, SAMPLES[0], turn);
      } catch (error) {
        // It is said here, since the editor that `opened` waits for may be waiting for fur or a notice.
        notify('error', messageOf(error), {
          label: 'Try again',
          run: () => void openSample(platform, SAMPLES[0]),
        });
      }
      await opened();
    },
    { cancellable: false },
  );
}
