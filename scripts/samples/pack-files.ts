import { summariseShape } from '../../src/core/edit/refit/summarise-shape';
import { fileFromBytes } from '../../src/io/input-file';
import { packSample } from '../../src/io/packed-sample';
import { openFiles } from '../../src/pipeline/open-files';

/** The text of the packed sample that holds a model's file and a groom's, which are given by name. */
export async function packFiles(files: Readonly<Record<string, string>>): Promise<string> {
  const { model, grooms } = await openFiles(
    Object.entries(files).map(([name, text]) => fileFromBytes(name, new TextEncoder().encode(text))),
  );
  if (!model) throw new Error('A sample needs a model.');
  const groom = { ...grooms[0].groom, madeOn: summariseShape(model.mesh) };
  return JSON.stringify(packSample({ model, groom }));
}
