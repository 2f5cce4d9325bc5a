import type { Strands } from '../../core/geometry/curves/strands';
import { rasteriseAtlas } from '../../core/geometry/uv/rasterise';
import type { PlantedRun } from '../../core/strands/generate';
import { bakeBand } from './bake-band';
import type { ExportFile, ExportOptions } from '../../core/document/export/options';
import { decodeSharedTextures, decodeTextures } from './decode-textures';
import { anyNeeds, createTexelSampler, type TexelSampler } from './texel-sampler';
import { planTextureSets, type TexturePlan, type TextureSet } from './texture-sets';
import { entryOf } from '../../core/base/collections';
import type { GroomedModel } from '../../core/document/groomed-model';
import { encodePngBand, type PngBand } from '../../io/png-write';
import { chooseMaps } from './choose-outputs';
import type { ExtraId } from './extras';

type MapJob = { readonly options: ExportOptions } & (
  | { readonly kind: 'plan' }
  | { readonly kind: 'band'; readonly set: TextureSet; readonly rowStart: number; readonly rowEnd: number }
  | {
      readonly kind: 'extra';
      readonly id: ExtraId;
      /** For a file that holds every groom: those besides the worker's own. */
      readonly others?: readonly Pick<GroomedModel, 'name' | 'groom'>[];
    }
);

export type ExportJob = MapJob | ({ readonly kind: 'strands' } & PlantedRun);

export interface ExportResult {
  readonly files: ExportFile[];
  readonly warnings: string[];
}

export type ExportJobResult<Job extends ExportJob = ExportJob> = {
  plan: TexturePlan;
  band: { readonly maps: PngBand[]; readonly isBald: boolean };
  extra: ExportResult;
  strands: Strands;
}[Job['kind']];

/** What a worker does for an export. Jobs and their results are plain data. */
export function createJobRunner(groomed: GroomedModel): (job: ExportJob) => Promise<ExportJobResult> {
  const { groom, mesh } = groomed;
  const samplers = new Map<string, TexelSampler>();

  let grow: ((run: PlantedRun) => Strands) | undefined;

  return async (job) => {
    if (job.kind === 'strands') {
      const { createRunGrower } = await import('../../core/strands/generate');
      return (grow ??= createRunGrower(groomed, decodeSharedTextures([groomed], 'the strands').textures))(
        job,
      );
    }
    const { options } = job;
    if (job.kind === 'plan') {
      const { sets, warnings } = planTextureSets(groomed, options);
      const unread = anyNeeds(chooseMaps(groomed, options), 'colors')
        ? decodeTextures(groomed, 'the colour map').warnings
        : [];
      return { sets, warnings: [...warnings, ...unread] };
    }
    if (job.kind === 'extra') {
      const others = job.others?.map((other) => ({ ...groomed, ...other })) ?? [];
      return (await import('./extras')).writeExtra(job.id, [groomed, ...others], options);
    }

    const { size, depth, padding, mode = groom.bakeMode } = options;
    const maps = chooseMaps(groomed, options);
    const band = rasteriseAtlas({ ...job.set, uvs: mesh.uvs }, size, padding, job.rowStart, job.rowEnd);
    const { pictures, isBald } = bakeBand(
      entryOf(samplers, JSON.stringify(options), () => createTexelSampler(groomed, maps, mode, size)),
      band,
      maps,
      depth,
    );
    const encoded = pictures.map((pixels, i) =>
      encodePngBand(pixels, { width: size, channels: maps[i].channels.length, depth }),
    );
    return { maps: encoded, isBald };
  };
}
