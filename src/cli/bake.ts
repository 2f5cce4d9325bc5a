import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import {
  DEFAULT_EXPORT,
  DEFAULT_SHELLS,
  EXPORT_LIMITS,
  MATERIAL_MODES,
  type ChannelPack,
  type ExportOptions,
} from '../core/document/export/options';
import { TARGETS, type TargetId } from '../core/document/export/targets';
import { IMPORTED_FOLDER } from '../pipeline/export/texture-sets';
import { BAKE_MODES } from '../core/document/tables';
import { InputError } from '../core/base/input-error';
import { withoutGaps } from '../core/base/without-gaps';
import { countOf } from '../core/base/formats';
import type { ByteWriter } from '../io/cache/sink';
import { doubtMaps } from '../pipeline/doubts';
import { estimateBake } from '../pipeline/estimate/estimate-bake';
import { streamProject } from '../pipeline/export/export-project';
import { onFreshUvs } from '../pipeline/fresh-uvs';
import { commaList, wholeNumber, choice } from './arguments';
import { loadGrooms, wordingOf, type ModelInputs } from './load-grooms';
import { mapOptions } from './project-settings';
import { progressReporter, reportWarnings, say } from './report';
import { announce } from './room';
import { threadRunner, threadsOption } from './threads';
import { runOnChange } from './watch';
import { checkFolder, isSameFile } from './disk-output';
import {
  addGarmentOptions,
  addModelArguments,
  addRefitOptions,
  colliderOption,
  withModelArguments,
} from './shared-options';
import { writeStaged } from './staged-files';

interface BakeFlags
  extends
    ModelInputs,
    Partial<
      Pick<
        ExportOptions,
        'size' | 'padding' | 'mode' | 'udim' | 'materials' | 'vertexColors' | 'jointWeights'
      >
    > {
  readonly out: string;
  readonly preset?: TargetId | 'none';
  readonly depth?: '8' | '16';
  readonly maps?: string[];
  readonly pack?: ChannelPack[];
  readonly furryGlb?: boolean;
  readonly shells?: number;
  readonly tubes?: boolean;
  readonly freshUvs?: boolean;
  readonly threads?: number;
  readonly watch?: boolean;
}

/** Trying out a bake of no more texels than this would take a good part of its time. */
const FEW_TEXELS = 1024 ** 2;

function addPack(text: string, earlier: ChannelPack[] = []): ChannelPack[] {
  const [, name, sources] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Write it as NAME=R,G,B,A, such as Mask=length,density,0,1.');
  return [...earlier, { name: name.replace(/\.png$/i, ''), channels: commaList(sources) }];
}

/** Only what the flags say. A key that is there but undefined turns a project's setting off. */
function optionsOfFlags(flags: BakeFlags): Partial<ExportOptions> {
  const { size, padding, mode, preset, udim, materials, vertexColors, jointWeights, tubes, maps, shells } =
    flags;
  const word = maps?.length === 1 ? maps[0] : undefined;
  return {
    ...withoutGaps({
      ...{ size, padding, mode, udim, materials, vertexColors, jointWeights, tubes },
      depth: flags.depth && (flags.depth === '16' ? 16 : 8),
      maps: word === 'all' ? word : word === 'none' ? [] : maps,
      packs: flags.pack,
    }),
    ...(preset && { preset: preset === 'none' ? undefined : preset }),
    ...(shells && { furryGlb: { shells } }),
    ...(flags.furryGlb === false && { furryGlb: undefined }),
  };
}

/** An export's copies of the groom and its imported maps can be left out. Any other clash is refused. */
function isInput(path: string, folder: string, inputs: readonly string[]): boolean {
  const input = inputs.find((each) => isSameFile(each, join(folder, path)));
  if (input === undefined) return false;
  if (path !== 'groom.json' && !path.startsWith(`${IMPORTED_FOLDER}/`)) {
    throw new InputError(
      `${input}: the bake reads this file, and would overwrite it. Choose another folder with --out.`,
    );
  }
  say(`${input} is an input, so it is left as it is.`);
  return true;
}

async function bake(flags: BakeFlags): Promise<void> {
  // A project's own settings may ask for fur.glb, and it holds its source anyway.
  const keepsSource = flags.furryGlb || flags.shells !== undefined || flags.groom === undefined;
  const loaded = await loadGrooms({ ...flags, keepsSource });
  const chosen = mapOptions(loaded, optionsOfFlags(flags));
  const options = flags.furryGlb ? { furryGlb: { shells: DEFAULT_SHELLS }, ...chosen } : chosen;
  const [model] = loaded.grooms;
  const grooms = flags.freshUvs ? await onFreshUvs(loaded.grooms, progressReporter(false)) : loaded.grooms;

  const runner = threadRunner('maps', model, flags.threads);
  const progress = progressReporter(true);
  progress(0, 'Estimating');
  const estimate = estimateBake(grooms, options, Math.min(runner.size, availableParallelism()), FEW_TEXELS);
  if (estimate) announce(flags.out, estimate);
  const doubts = [...doubtMaps(grooms, options, wordingOf(flags))];
  let files = 0;
  const warnings = await writeStaged(flags.out, (open) => {
    const openOutput = (path: string): ByteWriter => {
      if (isInput(path, flags.out, loaded.paths)) return { size: 0, write: () => undefined };
      files++;
      return open(join(flags.out, path));
    };
    return streamProject(grooms, options, openOutput, { runner, progress });
  });
  loaded.notes.forEach(say);
  reportWarnings([...loaded.warnings, ...doubts, ...warnings]);
  say(`Wrote ${countOf(files, 'file')} to ${flags.out}`);
}

export function addBakeCommand(program: Command): void {
  const command = addModelArguments(program.command('bake'))
    .description('bake a groom on a model into maps, and into files for engines')
    .requiredOption('--out <folder>', 'where to write')
    .option(
      '--size <texels>',
      `width and height of the maps (default: ${DEFAULT_EXPORT.size})`,
      wholeNumber(EXPORT_LIMITS.size),
    )
    .addOption(choice('--depth <bits>', 'bits a channel (default: 8)', ['8', '16']))
    .option(
      '--padding <texels>',
      'how far to extend islands (default: size / 128, at least 4)',
      wholeNumber(EXPORT_LIMITS.padding),
    )
    .addOption(choice('--mode <mode>', "test each texel, or whole faces (default: the groom's)", BAKE_MODES))
    .addOption(
      choice('--target, --preset <name>', "write the files of an engine's fur shader", [
        ...Object.keys(TARGETS),
        'none',
      ]),
    )
    .option(
      '--maps <names>',
      'attributes and channels to write, "all" or "none" (default: all, or none with a target or pack)',
      commaList,
    )
    .option('--pack <name=r,g,b,a>', 'write a map with the channels you choose; may be repeated', addPack)
    .option('--udim', 'write a file for each UDIM tile, instead of wrapping UVs')
    .addOption(
      choice(
        '--materials <how>',
        'whether each material gets a folder of maps (default: auto)',
        MATERIAL_MODES,
      ),
    )
    .option('--fresh-uvs', 'unwrap the model anew, and write it with the new UVs, its texture and its rig')
    .option(
      '--vertex-colors <sources>',
      'write the model with a colour attribute, or up to four values, at its vertices',
      commaList,
    )
    .option('--joint-weights', 'write the custom channels as normalised joint weights')
    .option('--furry-glb', 'write fur.glb: the whole model, with shells as skinned geometry')
    .option(
      '--shells <count>',
      `shells in fur.glb (default: ${DEFAULT_SHELLS})`,
      wholeNumber(EXPORT_LIMITS.shells),
    )
    .option('--tubes', 'write tubes.glb, with a tube on each proxy')
    .addOption(colliderOption('it gets a length mask, and smashes the tubes'));
  for (const flag of ['udim', 'joint-weights', 'furry-glb', 'tubes'])
    command.option(`--no-${flag}`, `turn off a project's --${flag}`);
  addRefitOptions(addGarmentOptions(command))
    .addOption(threadsOption())
    .option('--watch', 'bake again whenever an input changes')
    .action(
      withModelArguments(async (flags: BakeFlags) => {
        checkFolder(flags.out);
        await (flags.watch ? runOnChange(() => bake(flags)) : bake(flags));
      }),
    );
}
