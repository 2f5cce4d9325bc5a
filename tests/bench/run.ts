const NAMES = [
  'anatomy',
  'bake-full',
  'bake-drag',
  'bake-stream',
  'cards',
  'dab',
  'first-screen',
  'guides',
  'hair-scaling',
  'hair-step',
  'obj-load',
  'responsive',
  'runtime',
  'shading',
  'shells',
  'smash',
  'smash-matrix',
  'strands-gpu',
  'strands-cpu',
  'strands-export',
  'strands-stream',
];

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !NAMES.includes(name));
if (unknown) {
  console.error(`There is no benchmark called "${unknown}". Choose from ${NAMES.join(', ')}.`);
  process.exit(1);
}
for (const name of asked.length > 0 ? asked : NAMES) {
  const { default: run } = await import(`./${name}.ts`);
  const round = (_, value) => (typeof value === 'number' ? Number(value.toPrecision(4)) : value);
  console.log(JSON.stringify({ name, ...(await run()) }, round));
}
export {};
