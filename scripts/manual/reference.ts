// The parts of the manual that are made from the app's own tables.
import type { Option } from 'commander';
import { format, resolveConfig } from 'prettier';
import { program } from '../../src/cli/commands';
import type { Parameter } from '../../src/core/document/graph/parameters';
import { idsOf } from '../../src/core/document/tables';
import { NODES, typeOf } from '../../src/core/strands/graph/nodes';
import { editorCommands } from '../../src/state/editor-commands';
import { fileCommands } from '../../src/state/files/commands';
import type { PlatformPort } from '../../src/state/ports/platform';
import type { ViewportPort } from '../../src/state/ports/viewport';
import { POINTER_HELP, TOOLS } from '../../src/state/tool-table';

const code = (text: string): string => `\`${text}\``;
const capital = (text: string): string => text[0].toUpperCase() + text.slice(1);

function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [head, head.map(() => '---'), ...rows].map(line).join('\n');
}

function controls(): string[] {
  const tools = (isHair: boolean): string =>
    table(
      ['Tool', 'Key', 'What it does'],
      Object.values(TOOLS)
        .filter(({ group }) => (group === 'hair') === isHair)
        .map(({ label, shortcut, help }) => [label, code(shortcut), help]),
    );
  // No command is run, so none needs its port.
  const commands = Object.entries({
    ...editorCommands({} as ViewportPort),
    ...fileCommands({} as PlatformPort),
  });
  const keyed = commands.flatMap(([id, { label, keys }]) =>
    keys?.length && !id.startsWith('tool-')
      ? [[label, keys.map((key) => code(key.replace('Mod', 'Ctrl'))).join(', ')]]
      : [],
  );
  return [
    ...['## Tools', tools(false), '## Tools of the Hair workspace', tools(true)],
    ...[
      '## Pointer',
      table(
        ['To', 'Do'],
        POINTER_HELP.map(({ action, input }) => [action, input]),
      ),
    ],
    ...['## Commands', table(['Command', 'Keys'], keyed)],
  ];
}

function valuesOf(parameter: Parameter): string {
  if (parameter.type === 'choice') return Object.keys(parameter.choices).map(code).join(', ');
  if (!('min' in parameter)) return capital(parameter.type);
  const range = `${parameter.min.toLocaleString('en')} to ${parameter.max.toLocaleString('en')}`;
  if (parameter.type !== 'amount') return range;
  return `[Amount](#amounts), ${range}${parameter.along ? ', with a ramp' : ''}`;
}

function defaultOf(parameter: Parameter): string {
  if (parameter.type !== 'amount') return code(JSON.stringify(parameter.default));
  const { value, driver } = parameter.default;
  return code(String(value)) + (driver ? ` by ${driver}` : '');
}

const nodes = (): string[] =>
  idsOf(NODES).flatMap((kind) => {
    const { label, help, parameters } = typeOf(kind);
    const rows = Object.entries(parameters).map(([key, each]) => [
      code(key),
      valuesOf(each),
      defaultOf(each),
      each.help,
    ]);
    return [
      `### ${label}`,
      `${code(kind)}. ${help}`,
      rows.length > 0 ? table(['Key', 'Value', 'Default', 'Meaning'], rows) : '',
    ];
  });

/** An option that this many commands share is described once. */
const SHARED = 3;

function commands(): string[] {
  const help = program.createHelp();
  const row = (option: Option): string[] => [
    code(option.flags),
    capital(help.optionDescription(option)).replaceAll('"', '`'),
  ];
  const users = (option: Option): string[] =>
    program.commands
      .filter(({ options }) => options.some((other) => String(row(other)) === String(row(option))))
      .map((command) => command.name());
  const isShared = (option: Option): boolean => users(option).length >= SHARED && !option.mandatory;
  const shared = new Map(
    program.commands
      .flatMap(({ options }) => options.filter(isShared))
      .map((option) => [option.flags, [...row(option), users(option).join(', ')]]),
  );
  return [
    table(['Shared option', 'Meaning', 'Commands'], [...shared.values()]),
    ...program.commands.flatMap((command) => [
      `### pelage ${command.name()}`,
      `${code(help.commandUsage(command))}: ${command.description()}.`,
      table(
        ['Option', 'Meaning'],
        command.options.filter((option) => !isShared(option) && !option.hidden).map(row),
      ),
    ]),
  ];
}

const PARTS: Readonly<Record<string, () => string[]>> = { controls, nodes, commands };

/** The page, with each stretch between `<!-- generated: NAME -->` and `<!-- end -->` made again. */
export async function withReference(path: string, page: string): Promise<string> {
  const filled = page.replace(
    /(<!-- generated: (\w+) -->).*?(<!-- end -->)/gs,
    (_, start: string, name: string, end: string) => [start, ...PARTS[name](), end].join('\n\n'),
  );
  return format(filled, { ...(await resolveConfig(path)), filepath: path });
}
