import { shownGrooms, type NamedGroom } from '../core/document/project';
import {
  addGroom,
  changeNamedGroom,
  copyOfGroom,
  moveGroom,
  removeGroom,
  renameGroom,
  findGroom,
} from '../core/edit/edit-grooms';
import { selectedAccessory } from './accessory-actions';
import { changeProject } from './change';
import type { Command, CommandTable } from './commands';
import { activateGroom, commitGesture, useDocument } from './document';
import { useLayout } from './layout';
import { selectOnly, currentSelection } from './selected';

/** In mesh units, among the grooms on show. */
export function longestFur(): number {
  const { project } = useDocument.getState();
  return Math.max(0, ...(project ? shownGrooms(project) : []).map(({ groom }) => groom.maxLength));
}

/** Makes a groom the active one, and selects its base. */
export function chooseGroom(id: string): void {
  if (id !== useDocument.getState().active?.id) commitGesture();
  activateGroom(id);
  selectOnly([]);
}

/** Adds a groom and makes it the active one. False if the project is full. */
export function insertGroom(verb: string, named: NamedGroom, after?: NamedGroom): boolean {
  changeProject(`${verb} “${named.name}”`, (project) =>
    addGroom(project, named, after && project.grooms.indexOf(after) + 1),
  );
  const isAdded = useDocument.getState().project?.grooms.some(({ id }) => id === named.id) ?? false;
  if (isAdded) chooseGroom(named.id);
  return isAdded;
}

export function duplicateGroom(named: NamedGroom): void {
  insertGroom('Duplicate', copyOfGroom(named), named);
}

export function deleteGroom({ id, name }: NamedGroom): void {
  changeProject(`Delete “${name}”`, (project) => removeGroom(project, id));
}

export function nameGroom({ id, name }: NamedGroom, typed: string): void {
  changeProject(`Rename “${name}”`, (project) => renameGroom(project, id, typed));
}

export function stepGroom({ id, name }: NamedGroom, by: -1 | 1): void {
  changeProject(`Move “${name}”`, (project) => moveGroom(project, id, by));
}

export function toggleGroom({ id, name, enabled }: NamedGroom): void {
  changeProject(`${enabled ? 'Hide' : 'Show'} “${name}”`, (project) =>
    changeNamedGroom(project, id, { enabled: !enabled }),
  );
}

export function soloGroom({ id, name, solo }: NamedGroom): void {
  changeProject(`${solo ? 'Stop soloing' : 'Solo'} “${name}”`, (project) =>
    changeNamedGroom(project, id, { solo: !solo }),
  );
}

export function startRenamingGroom({ id }: NamedGroom): void {
  useLayout.setState({ renamingGroom: id, sheet: 'volumes' });
}

/** While the list of grooms has the focus and nothing else is selected, the editing keys act on the active groom. */
export function groomCommands(hasFocus: () => boolean): CommandTable {
  const when = (): boolean => {
    const { volumes, layer } = currentSelection();
    return hasFocus() && volumes.length === 0 && !layer && !selectedAccessory();
  };
  const command = (label: string, keys: readonly string[], act: (named: NamedGroom) => void): Command => ({
    label,
    group: 'Edit',
    keys,
    when,
    run() {
      const { project, active } = useDocument.getState();
      const named = project && findGroom(project, active?.id);
      if (named) act(named);
    },
  });
  return {
    'rename-groom': command('Rename the groom', ['F2'], startRenamingGroom),
    'duplicate-groom': command('Duplicate the groom', ['Mod+D'], duplicateGroom),
    'delete-groom': command('Delete the groom', ['Delete'], deleteGroom),
    'hide-groom': command('Hide or show the groom', ['M'], toggleGroom),
  };
}
