import { create } from 'zustand';

export const COMMAND_GROUPS = ['Tools', 'Edit', 'View', 'Graph', 'File', 'Help'] as const;

export interface Command {
  readonly label: string;
  readonly group: (typeof COMMAND_GROUPS)[number];
  /** Such as 'B', 'Shift+M' or 'Mod+E', where Mod is Ctrl or ⌘. Menus and tooltips show the first. */
  readonly keys?: readonly string[];
  /** Whether its keys work in a text field too. */
  readonly whileTyping?: boolean;
  /** Whether holding its key runs it again and again. */
  readonly repeats?: boolean;
  /** While this holds, it takes its keys from the commands that have no such condition. */
  readonly when?: () => boolean;
  readonly run: () => void;
}

export type CommandTable = Readonly<Record<string, Command>>;

/** The one table behind the keyboard, the menus and the shortcut sheet. */
export const useCommands = create<CommandTable>(() => ({}));

/** Returns a function that takes them out again. */
export function registerCommands(commands: CommandTable): () => void {
  useCommands.setState(commands);
  return () => {
    const others = Object.entries(useCommands.getState()).filter(([id]) => !(id in commands));
    useCommands.setState(Object.fromEntries(others), true);
  };
}

export function runCommand(id: string): void {
  useCommands.getState()[id]?.run();
}

export type KeyPress = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>;

/** A key press, written as commands write theirs. */
export function describeKeyPress({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyPress): string {
  // On a Cyrillic or Greek layout, letters go by their place on the keyboard.
  const letter = /^\p{L}$/u.test(key) && !/^[a-z]$/i.test(key) ? /^Key(.)$/.exec(code)?.[1] : undefined;
  const name = letter ?? (key === ' ' ? 'Space' : key.length === 1 ? key.toUpperCase() : key);
  // Shift, AltGr and Option are how many layouts type a sign or a digit at all.
  const isSign = name.length === 1 && !/[A-Z]/.test(name);
  if (isSign && !metaKey && (altKey || !ctrlKey)) return name;
  const held = [altKey && 'Alt', shiftKey && 'Shift', (ctrlKey || metaKey) && 'Mod'];
  return [...held.filter(Boolean), name].join('+');
}

export function findCommand(press: KeyPress): Command | undefined {
  const keys = describeKeyPress(press);
  const bound = Object.values(useCommands.getState()).filter((command) => command.keys?.includes(keys));
  return bound.findLast(({ when }) => when?.()) ?? bound.find(({ when }) => !when);
}
