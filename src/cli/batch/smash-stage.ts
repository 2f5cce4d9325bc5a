import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openCache } from '../../io/cache/cache';
import { previewVariation } from '../../pipeline/batch/previews';
import { PREVIEW_FILE } from '../../pipeline/batch/results';
import { smashVariation } from '../smash-variation';
import { writeStaged } from '../staged-files';
import { pathFrom, pathIn } from './batch';
import type { RunStage } from './stage';

export const smashStage: RunStage<'smash'> = async ({ batch, task, draft, progress }) => {
  const { hairstyle, head, body, accessories, library, count, smash, refit, up, format, space } =
    task.settings;
  const locate = (path: string): string => pathIn(batch, path);
  const variation = await smashVariation(
    {
      groom: locate(hairstyle),
      mesh: locate(head),
      body: body && locate(body),
      accessories: accessories.map(locate),
      library: locate(library),
      count,
      refit,
      ...smash,
    },
    progress,
  );
  writeFileSync(join(draft, PREVIEW_FILE), previewVariation(variation, up));
  if (format) {
    await writeStaged((open) => {
      const cache = openCache(format, open(join(draft, `hair.${format}`)), {
        coats: variation.coats,
        space: { meshUp: up, ...space },
      });
      for (const run of variation.strands) cache.addStrands(run);
      cache.finish();
    });
  }
  const { entry, bytes: entryBytes, strandCount: strands, removed, warnings } = variation;
  return {
    warnings,
    shared: entry ? [entry] : [],
    result: { entry: entry && pathFrom(batch.out, entry), entryBytes, strands, removed },
  };
};
