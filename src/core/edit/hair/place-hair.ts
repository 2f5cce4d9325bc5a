import { foldName } from '../../base/formats';
import { distance, meanOf } from '../../base/vec3';
import type { Groom } from '../../document/groom';
import { createNamedGroom, type NamedGroom, type Project } from '../../document/project';
import { SAMPLE_HEAD } from '../../document/samples';
import { addGroom, changeNamedGroom } from '../edit-grooms';
import { millimetreOf } from './head-size';

/** Whether two sets of guides stand on much the same skin, as two hairstyles do, but not a hairstyle and brows. */
function shareScalp({ guides: a = [] }: Groom, { guides: b = [] }: Groom): boolean {
  if (a.length === 0 || b.length === 0) return false;
  const sizes = [a, b].map((guides) => millimetreOf(guides));
  const [first, second] = [a, b].map((guides) => meanOf(guides.map(({ root }) => root)));
  return Math.max(...sizes) < 1.5 * Math.min(...sizes) && distance(first, second) < 50 * sizes[0];
}

/**
 * Gives a project a groom of hair. It takes the place of a new model's plain fur, or of an unedited hairstyle of the
 * same name. Anything else is the artist's, and stays: hair of the same name, or on the same scalp, is only hidden.
 */
export function placeHair(project: Project, name: string, groom: Groom, origin?: 'hairstyle'): Project {
  const namesake = project.grooms.find((each) => foldName(each.name) === foldName(name));
  const spare = project.grooms.findLast(
    (each) =>
      each.origin === 'starter' || (each.origin === 'hairstyle' && each.name.replace(/ \d+$/, '') === name),
  );
  const isScalpStyle = origin !== undefined && name === 'Hair';
  const isReplaced = (each: NamedGroom): boolean =>
    (each === namesake && each.groom.guides !== undefined) ||
    // The sample heads come with hair, which would show through.
    (isScalpStyle && each.origin === 'sample' && project.model.mesh.name === SAMPLE_HEAD) ||
    (isScalpStyle && shareScalp(groom, each.groom));
  const hidden = project.grooms
    .filter((each) => each !== spare && each.enabled && isReplaced(each))
    .reduce((so, { id }) => changeNamedGroom(so, id, { enabled: false }), project);
  if (!spare) return addGroom(hidden, createNamedGroom(groom, { name, origin }));
  const own = spare.origin === 'starter' && !namesake ? name : spare.name;
  return changeNamedGroom(hidden, spare.id, { name: own, origin, groom, enabled: true });
}
