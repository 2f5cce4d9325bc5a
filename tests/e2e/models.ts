import { readFileSync } from 'node:fs';

export const sample = (name: string) => `public/samples/${name}`;

export function groomFile(groom: object, name = 'test.groom.json') {
  return { name, text: JSON.stringify({ format: 'pelage-groom', version: 1, maxLength: 0.1, ...groom }) };
}

/** A groom that can be told from others by the name of its one volume. */
export function namedGroom(name: string) {
  return groomFile({
    volumes: [{ name, shape: 'sphere', center: [0, 0, 0], radius: 2, values: { length: 0.25 } }],
  });
}

/** A sample's OBJ with every vertex moved. */
export function movedSample(name: string, move: (point: number[]) => number[]) {
  const text = readFileSync(sample(name), 'utf8')
    .replace(/^v (.*)/gm, (_, point: string) => `v ${move(point.trim().split(/\s+/).map(Number)).join(' ')}`)
    .replace(/^vn .*\n/gm, '')
    .replace(/ (\d+\/\d+)\/\d+/g, ' $1');
  return { name: `moved-${name}`, text };
}
