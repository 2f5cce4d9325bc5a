// One run of obj-load: LOADER WARM_UP_FILE FILE. The time is from the path to a finished mesh.
import { readFileSync } from 'node:fs';
import type { Mesh } from 'three';

const loaders: Record<string, (path: string) => Promise<number>> = {
  async pelage(path) {
    const { diskFile } = await import('../../src/cli/disk-files');
    const { loadMesh } = await import('../../src/pipeline/load-mesh');
    return (await loadMesh(await diskFile(path))).mesh.triangles.length / 3;
  },
  async three(path) {
    const { OBJLoader } = await import('three/addons/loaders/OBJLoader.js');
    const [mesh] = new OBJLoader().parse(readFileSync(path, 'utf8')).children as Mesh[];
    return mesh.geometry.attributes.position.count / 3;
  },
};

const [name, warmUp, file] = process.argv.slice(2);
await loaders[name](warmUp);
const start = performance.now();
const triangles = await loaders[name](file);
const ms = performance.now() - start;
console.log(JSON.stringify({ ms, peakMiB: process.resourceUsage().maxRSS / 1024, triangles }));
