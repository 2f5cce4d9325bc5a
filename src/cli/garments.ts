import { InvalidArgumentError } from 'commander';
import { createAccessory, wornAccessories, type Accessory } from '../core/accessory/accessory';
import { DEFAULT_CLOTH, type ClothSettings } from '../core/cloth/settings';
import { uniqueName } from '../core/groom/names';
import { InputError } from '../core/input-error';
import { extensionOf, PROJECT_EXTENSION } from '../core/mesh/formats';
import { clothSettings } from '../io/cloth-settings';
import { readBytes } from '../io/input-file';
import { readProjectFile } from '../io/project-file';
import { openAccessories } from '../pipeline/load-accessory';
import { diskFile, findOnDisk } from './disk-files';

async function readGarments(path: string, warnings: string[]): Promise<Accessory[]> {
  const file = await diskFile(path);
  if (extensionOf(path) === PROJECT_EXTENSION) {
    const worn = wornAccessories((await readProjectFile(await readBytes(file), path)).accessories, 'garment');
    if (worn.length === 0) throw new InputError(`${path}: this project wears no garment.`);
    return worn;
  }
  const opened = await openAccessories([file], { findFile: findOnDisk(path) });
  warnings.push(...opened.warnings);
  return opened.meshes.map((mesh) => createAccessory(mesh, { role: 'garment' }));
}

/** A mesh is one garment with the default settings. A project gives its own, with their pins and places. */
export async function loadGarments(
  paths: readonly string[],
  overrides: Partial<ClothSettings> = {},
): Promise<{ garments: Accessory[]; warnings: string[] }> {
  const garments: Accessory[] = [];
  const warnings: string[] = [];
  for (const path of paths) {
    const under = Math.max(0, ...garments.map(({ cloth }) => cloth?.layer ?? 0));
    for (const garment of await readGarments(path, warnings)) {
      const cloth = { ...DEFAULT_CLOTH, ...garment.cloth, ...overrides };
      const name = uniqueName(
        garment.name,
        garments.map((other) => other.name),
      );
      garments.push({ ...garment, name, cloth: { ...cloth, layer: under + cloth.layer } });
    }
  }
  return { garments, warnings };
}

const KEYS = ['fabric', 'form', 'rest', 'furRoom', 'thickness', 'weave', 'threads'];

export function addClothSetting(text: string, earlier: Partial<ClothSettings> = {}): Partial<ClothSettings> {
  const [, key = '', given = ''] = /^(\w+)=(.*)$/.exec(text) ?? [];
  if (!KEYS.includes(key))
    throw new InvalidArgumentError(`It must be KEY=VALUE, with one of ${KEYS.join(', ')}.`);
  const setting = { [key]: /\d/.test(given) ? Number(given) : given };
  const { error } = clothSettings.safeParse(setting);
  if (error) throw new InvalidArgumentError(`${error.issues[0].message}.`);
  return { ...earlier, ...setting };
}
