import type { ShotTiming } from '../../core/rig/shot-steps';
import { notify } from '../activity';
import type { PlatformPort } from '../ports/platform';
import { useView } from '../view';
import { useStrandExport } from './export-strands';
import { nameAfter } from './file-name';
import { runOnProject } from './turns';

/** Simulates a shot with the strand export's format, count and space. Gives true once the download has begun. */
export function exportShot(platform: PlatformPort, timing: ShotTiming): Promise<true | undefined> {
  const options = { ...useStrandExport.getState(), guidesOnly: false, meshUp: useView.getState().scene.up };
  // The solver has more use for the processor than the viewport has.
  useView.setState({ playing: false });
  return runOnProject('Simulating', async (project, task) => {
    const clip = timing.clip.replace(/[^\p{L}\p{N}]+/gu, '-').slice(0, 60);
    const zipName = nameAfter(project.mesh.name, `-${clip}.zip`);
    const { name, blob, warnings } = await platform.run(
      'exportShot',
      [project, timing, options, zipName],
      task,
    );
    platform.download(name, blob);
    for (const warning of warnings) notify('warning', warning);
    return true as const;
  });
}
