import { dirname } from 'node:path';
import { Option, type Command } from 'commander';
import { CACHE_FORMATS, type CacheFormat } from '../core/document/export/cache-space';
import { DEFAULT_SMASH, SMASH_RANGES, type SmashSettings } from '../core/document/accessory';
import { idsOf } from '../core/document/tables';
import { InputError } from '../core/base/input-error';
import { countOf, extensionOf } from '../core/base/formats';
import { STRAND_LIMITS } from '../core/document/graph/limits';
import { estimateStrands } from '../pipeline/estimate/estimate-curves';
import { exportStrands } from '../pipeline/export/export-strands';
import { numberIn, wholeNumber } from './arguments';
import { diskLibrary } from './disk-library';
import { isSameFile } from './disk-output';
import { loadGrooms, type ModelInputs } from './load-grooms';
import { curveOptions, type CurveFlags } from './project-settings';
import { progressReporter, reportWarnings, say } from './report';
import { announce } from './room';
import {
  addCurveOptions,
  addGarmentOptions,
  addModelArguments,
  addRefitOptions,
  colliderOption,
  withModelArguments,
} from './shared-options';
import { checkOutputFile, writeStaged } from './staged-files';
import { threadRunner, threadsOption } from './threads';

interface StrandFlags extends ModelInputs, CurveFlags {
  readonly library?: string;
  readonly out: string;
  readonly points?: number;
  readonly threads?: number;
  readonly guides?: boolean;
  readonly withGuides?: boolean;
}

function formatOf(path: string): CacheFormat {
  const formats = idsOf(CACHE_FORMATS);
  const format = formats.find((id) => extensionOf(path) === `.${id}`);
  if (format) return format;
  throw new InputError(
    `${path}: --out must end in ${formats.map((id) => `.${id}`).join(', ')}, which chooses the format.`,
  );
}

async function writeStrands(flags: StrandFlags): Promise<void> {
  const { out } = flags;
  const format = formatOf(out);
  checkOutputFile(out);
  const library = flags.library === undefined ? undefined : diskLibrary(flags.library);
  const { grooms, settings, paths, notes, ...loaded } = await loadGrooms(flags);
  const input = paths.find((path) => isSameFile(path, out));
  if (input !== undefined)
    throw new InputError(
      `${input}: the strands are made from this file, and would overwrite it. Choose another with --out.`,
    );
  const options = curveOptions(settings.strands, { ...flags, format, guidesOnly: flags.guides, library });
  const progress = progressReporter(true);
  progress(0, 'Estimating');
  announce(dirname(out), estimateStrands(grooms, options), out);
  const runner = threadRunner('strands', grooms[0], flags.threads);
  const { strands, warnings } = await writeStaged(dirname(out), (open) =>
    exportStrands(grooms, options, open(out), { progress, runner }),
  );
  notes.forEach(say);
  reportWarnings([...loaded.warnings, ...warnings]);
  say(
    `Wrote ${options.guidesOnly ? countOf(strands, 'proxy', 'proxies') : countOf(strands, 'strand')} to ${out}`,
  );
}

function smashOption(flag: string, key: keyof SmashSettings, help: string): Option {
  const range = SMASH_RANGES[key];
  return new Option(`${flag} <${range.join('..')}>`, `${help} (default: ${DEFAULT_SMASH[key]})`).argParser(
    numberIn(range),
  );
}

export function addStrandsCommand(program: Command): void {
  const command = addModelArguments(program.command('strands'))
    .description('grow the strands of a groom or a project, and write them as Alembic, USD or OBJ curves')
    .requiredOption('--out <file>', 'a file that ends in .abc, .usda or .obj');
  addCurveOptions(command)
    .option(
      '--points <count>',
      "points a strand (default: the graph's)",
      wholeNumber([2, STRAND_LIMITS.points]),
    )
    .option('--guides', 'write only the proxies: the share of each coat that its Output sets')
    .option('--no-guides', "turn off a project's --guides")
    .option('--with-guides', 'write the proxies as well as the hair, marked as its guides for Unreal')
    .option('--no-with-guides', "turn off a project's --with-guides")
    .addOption(colliderOption('hair is smashed under it'))
    .addOption(smashOption('--share', 'share', 'the share of the strands that become leaders'))
    .addOption(
      smashOption('--falloff', 'falloff', 'how far from a collider hair is pressed, as a share of its size'),
    )
    .addOption(
      smashOption('--keep-near', 'keepNear', 'how strongly hair returns to its groom beyond a collider'),
    )
    .addOption(threadsOption())
    .option('--library <folder>', 'find the smash in this library, or compute it and store it there');
  addRefitOptions(addGarmentOptions(command)).action(withModelArguments(writeStrands));
}
