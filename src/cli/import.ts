import type { Command } from 'commander';
import { countOf } from '../core/base/formats';
import { InputError } from '../core/base/input-error';
import { writeGroom } from '../io/groom/write-groom';
import type { ImportKind } from '../pipeline/import-hair';
import { choice } from './arguments';
import { diskFile } from './disk-files';
import { loadModel, type ModelInputs } from './load-grooms';
import { readIfProject } from './read-project';
import { say } from './report';
import { addSpaceOptions } from './shared-options';
import { writeGroomFile } from './write-groom-file';

type ImportFlags = Pick<ModelInputs, 'meshUp' | 'pose'> & {
  readonly as: ImportKind;
  readonly out: string;
  readonly fix?: boolean;
};

const writeImported = (
  path: string,
  curves: string,
  { as, out, fix, meshUp, pose }: ImportFlags,
): Promise<void> =>
  writeGroomFile(out, [path, curves], async (warnings) => {
    const file = await (await import('../io/curves/read-curves')).readCurves(await diskFile(curves));
    const model = await loadModel({ mesh: path, pose }, await readIfProject(path), warnings);
    const { importHair } = await import('../pipeline/import-hair');
    const { groom, doubt } = importHair({ ...model, up: meshUp ?? model.up }, file, as);
    if (doubt && !fix) throw new InputError(`${doubt} Add --fix to do that.`);
    warnings.push(...file.warnings, ...(doubt ? [`${doubt} That has been done.`] : []));
    say(`Read ${countOf(groom.guides?.length ?? 0, 'curve')}.`);
    return writeGroom(groom);
  });

export function addImportCommand(program: Command): void {
  const command = program
    .command('import')
    .description('write a groom from curves')
    .argument('<mesh>', 'an OBJ, glTF, GLB or FBX file, a zip of one, or a .pelage project')
    .argument('<curves>', 'OBJ lines, Alembic, USD text, .tfx or .hair')
    .addOption(
      choice('--as <kind>', 'grow hair between the curves, or take them as the hair', [
        'guides',
        'hair',
      ]).makeOptionMandatory(),
    )
    .requiredOption('--out <file>', 'the groom file to write')
    .option('--fix', 'change the unit, up axis or direction of curves that fit the model only then');
  addSpaceOptions(command).action(writeImported);
}
