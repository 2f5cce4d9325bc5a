// Builds dist. Name parts (app, node, runtime, types) to build only those; --if-stale skips a build that is up to date.
import { chmodSync, existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import ts from 'typescript';
import { build } from 'vite';
import manifest from '../package.json' with { type: 'json' };
import { bundleOf, bundles } from './bundles';

const INPUTS = [
  'src',
  'shaders',
  'public',
  'docs',
  'index.html',
  'package.json',
  'vite.config.ts',
  'scripts/build.ts',
  'scripts/bundles.ts',
  'scripts/manual',
];
const ENTRIES = ['src/index.ts', 'src/runtime/index.ts'];
/** These come as over a hundred small files, which every command and thread would have to find and read. */
const BUNDLED = ['zod', '@zip.js/zip.js'];
const STAMP = 'node_modules/.cache/pelage-built';

async function buildNode(): Promise<void> {
  await build({
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    plugins: [bundles()],
    // Most dependencies stay outside the bundle, because several find their WebAssembly beside themselves.
    ssr: {
      external: Object.keys(manifest.dependencies).filter((name) => !BUNDLED.includes(name)),
      noExternal: true,
    },
    build: {
      ssr: true,
      target: 'node20',
      outDir: 'dist/node',
      license: { fileName: 'licences.md' },
      rolldownOptions: {
        input: {
          cli: 'src/cli/main.ts',
          program: 'src/cli/program.ts',
          'batch-thread': 'src/cli/batch-thread.ts',
          'export-thread': 'src/cli/export-thread.ts',
          'batch-worker': 'src/cli/batch-worker.ts',
          index: 'src/index.ts',
        },
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  });
  chmodSync('dist/node/cli.js', 0o755);
}

/** Writes the declarations that the package's entries reach, with the extensions that Node's resolution needs. */
function buildTypes(): void {
  rmSync('dist/types', { recursive: true, force: true });
  const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, '.');
  const program = ts.createProgram(ENTRIES, {
    ...options,
    ...{ noEmit: false, noCheck: true, incremental: false, declaration: true, emitDeclarationOnly: true },
    ...{ rootDir: 'src', outDir: 'dist/types' },
  });
  const reached = new Set(ENTRIES.map((entry) => resolve(entry)));
  for (const file of reached) {
    const source = program.getSourceFile(file);
    if (!source) throw new Error(`No declarations for ${file}.`);
    program.emit(source, (path, text) => {
      const linked = text.replace(
        /(from |import\()(['"])(\.[^'"]*)\2/g,
        (_, lead: string, _quote, target: string) => {
          // The compiler names the entry by its folder.
          const module = /(^|\/)\.\.?$/.test(target) ? `${target}/index` : target;
          reached.add(resolve(dirname(file), `${module}.ts`));
          return `${lead}'${module}.js'`;
        },
      );
      ts.sys.writeFile(path, linked);
    });
  }
}

const PARTS: Record<string, () => unknown> = {
  app: () => build({ logLevel: 'warn' }),
  node: buildNode,
  runtime: async () => ts.sys.writeFile('dist/runtime/three.js', await bundleOf('three')),
  types: buildTypes,
};

function lastChanged(path: string): number {
  const stats = statSync(path);
  const inside = stats.isDirectory() ? readdirSync(path).map((name) => lastChanged(join(path, name))) : [];
  return Math.max(stats.mtimeMs, ...inside);
}

function isCurrent(): boolean {
  const built = [STAMP, ...Object.keys(PARTS).map((part) => `dist/${part}`)].every((path) =>
    existsSync(path),
  );
  return built && INPUTS.every((path) => lastChanged(path) < lastChanged(STAMP));
}

const { values, positionals } = parseArgs({
  options: { 'if-stale': { type: 'boolean' } },
  allowPositionals: true,
});
if (!values['if-stale'] || !isCurrent()) {
  rmSync(STAMP, { force: true });
  for (const part of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
    console.error(`Building dist/${part}`);
    await PARTS[part]();
  }
  if (positionals.length === 0) ts.sys.writeFile(STAMP, '');
}
