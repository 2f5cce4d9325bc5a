/** What each folder of src may import, besides itself. */
const layers = {
  core: [],
  io: ['core'],
  pipeline: ['core', 'io'],
  gpu: ['core'],
  state: ['core'],
  viewport: ['core', 'gpu', 'state'],
  platform: ['core', 'io', 'pipeline', 'state/ports'],
  ui: ['core', 'state'],
  cli: ['core', 'io', 'pipeline'],
};

export default {
  forbidden: [
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
    ...Object.entries(layers).map(([layer, allowed]) => ({
      name: `${layer}-imports`,
      severity: 'error',
      from: { path: `^src/${layer}/` },
      to: { path: '^src/', pathNot: `^src/(${[layer, ...allowed].join('|')})/` },
    })),
    {
      name: 'node-only-in-cli',
      severity: 'error',
      from: { pathNot: '^src/cli/' },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'shaders-only-in-gpu',
      severity: 'error',
      from: { pathNot: '^src/gpu/' },
      to: { path: '^shaders/' },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'default'] },
  },
};
