import { afterAll, afterEach, expect, it, vi } from 'vitest';
import type { MapImage } from '../../../src/core/base/image';
import { InputError, isInputError } from '../../../src/core/base/input-error';
import type { Progress } from '../../../src/core/base/progress';
import { hashOf } from '../../../src/core/document/assets';
import { hashMesh } from '../../../src/core/geometry/mesh/hash';
import type { Mesh } from '../../../src/core/geometry/mesh/mesh';
import { AssetSender, AssetStore } from '../../../src/platform/workers/assets';
import { connect } from '../../../src/platform/workers/connect';
import { largeBuffers } from '../../../src/platform/workers/plain-data';
import { serve, type Handlers } from '../../../src/platform/workers/serve';
import { torus } from '../../gpu/meshes';

vi.mock('../../../src/core/geometry/mesh/hash', { spy: true });
afterAll(() => vi.doUnmock('../../../src/core/geometry/mesh/hash'));

const ring = (): Mesh => torus(96, 48);
const picture = (value: number): MapImage => ({
  name: 'length.png',
  bytes: Uint8Array.of(value),
  raster: { width: 128, height: 128, pixels: new Uint16Array(128 * 128 * 4).fill(value) },
});

const closers: (() => void)[] = [];
afterEach(() => closers.splice(0).forEach((close) => close()));

/** Both ends on one thread, over a real channel that copies and transfers as a worker's does. */
function start<Served extends Handlers>(handlers: Served) {
  const { port1, port2 } = new MessageChannel();
  const sent: number[] = [];
  port2.addEventListener('message', ({ data }) => sent.push(largeBuffers(data).length));
  serve(handlers, port2);
  const worker = Object.assign(port1, { terminate: () => port1.close() }) as unknown as Worker;
  const connection = connect<Served>(worker);
  closers.push(connection.close);
  return { ...connection, sent, worker };
}

it('sends no mesh, map or source file with a second job, and gives the worker the same objects', async () => {
  const model = (size: number) => ({
    size,
    mesh: ring(),
    images: [picture(1)],
    worn: [{ mesh: torus(80, 40) }],
    source: [{ path: 'ring.glb', bytes: new Uint8Array(100_000).fill(7) }],
  });
  const seen: ReturnType<typeof model>[] = [];
  const { call, sent } = start({ look: (given: ReturnType<typeof model>) => seen.push(given) });
  await call('look', model(1));
  await call('look', model(2));
  expect(sent[0]).toBeGreaterThan(2);
  expect(sent[1]).toBe(0);
  expect(seen.map(({ size }) => size)).toEqual([1, 2]);
  expect(seen[1].mesh.positions).toEqual(ring().positions);
  expect(seen[1].mesh).toBe(seen[0].mesh);
  expect(seen[1].images[0]).toBe(seen[0].images[0]);
  expect(seen[1].source[0]).toBe(seen[0].source[0]);
  expect(seen[1].worn[0].mesh).toBe(seen[0].worn[0].mesh);

  await call('look', { ...model(3), images: [picture(2)] });
  expect([sent[2], seen[2].images[0].raster.pixels[0]]).toEqual([1, 2]);
});

it('tells apart meshes that differ only in what the hash leaves out', async () => {
  const { call } = start({ label: ({ name, up }: Mesh) => `${name} ${up}` });
  const mesh = ring();
  expect(await call('label', { ...mesh, name: 'a', up: 'y' })).toBe('a y');
  expect(await call('label', { ...mesh, name: 'b', up: 'y' })).toBe('b y');
  expect(await call('label', { ...mesh, name: 'b', up: 'z' })).toBe('b z');
});

it('gives away no buffer of a kept mesh or of a cache, and no copy of the mesh', async () => {
  const cache = new Float32Array(50_000).fill(3);
  const { call } = start({ echo: (mesh: Mesh) => ({ mesh, positions: mesh.positions, cache }) });
  const mesh = ring();
  await call('echo', mesh);
  const result = await call('echo', mesh);
  expect(result.mesh).toBe(mesh);
  expect([result.positions.length, result.cache.length]).toEqual([mesh.positions.length, 50_000]);
});

it('hashes a mesh once, in the worker that made it', async () => {
  const { call } = start({ make: ring, hash: (mesh: Mesh) => hashOf(mesh) });
  vi.mocked(hashMesh).mockClear();
  const mesh = await call('make', undefined);
  expect(hashMesh).toHaveBeenCalledOnce();
  expect(await call('hash', mesh)).toBe(hashOf(mesh));
  expect(hashMesh).toHaveBeenCalledOnce();
});

it('drops what was used longest ago when it is over budget, but never what a job needs', () => {
  const [sender, store] = [new AssetSender(8 * 2 ** 20), new AssetStore()];
  const send = (...values: number[]) => {
    const { request } = sender.pack(values.map(picture));
    const given = store.unpack(structuredClone(request)).args as MapImage[];
    expect(given.map(({ bytes }) => bytes[0])).toEqual(values);
    return `+${request.keep.length} -${request.drop.length}`;
  };
  const steps = [send(1), send(2), send(1), send(3), send(1), send(2), send(4, 5, 6), send(6)];
  expect(steps).toEqual(['+1 -0', '+1 -0', '+0 -0', '+1 -1', '+0 -0', '+1 -1', '+3 -2', '+0 -1']);
});

it('carries progress and bad input back, and fails a call whose worker dies', async () => {
  const { call, worker } = start({
    refuse(_: undefined, progress: Progress) {
      progress(0.5, 'Reading');
      throw new InputError('a.obj: no faces.');
    },
    hang: () => new Promise(() => undefined),
  });
  const progress = vi.fn();
  expect(await call('refuse', undefined, progress).catch(isInputError)).toBe(true);
  expect(progress.mock.calls).toEqual([[0.5, 'Reading']]);
  const hanging = call('hang', undefined);
  worker.dispatchEvent(new Event('error'));
  await expect(hanging).rejects.toThrow('ran out of memory');
});
