import { callInPage, withPage } from '../../scripts/studio/open-page';
import { encodeFiles } from '../../scripts/studio/render';
import { MESH, reportContest } from './in-browser';

const PAGE = '/tests/bench/page/runtime.ts';
const PACKAGES = ['@babylonjs/core', '@babylonjs/materials/fur', 'three/addons/loaders/GLTFLoader.js'];
const [WARM_FRAMES, FRAMES] = [100, 30];

/** The bytes in which V8 boxes a number, until it has optimised the function. */
const BOXED_NUMBER = 12;

/** The objects a frame that the runtime's own functions make, freed or not. three's own are not counted. */
async function measureAllocation(page) {
  const profiler = await page.context().newCDPSession(page);
  await callInPage(page, PAGE, 'drawFrames', WARM_FRAMES);
  await profiler.send('HeapProfiler.startSampling', {
    samplingInterval: 1,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  await callInPage(page, PAGE, 'drawFrames', FRAMES);
  const { profile } = await profiler.send('HeapProfiler.stopSampling');
  const ours = ({ id, callFrame, children }) => [
    ...(callFrame.url.includes('/src/') ? [id] : []),
    ...children.flatMap(ours),
  ];
  const ids = new Set(ours(profile.head));
  const objects = profile.samples.filter(({ nodeId, size }) => ids.has(nodeId) && size > BOXED_NUMBER);
  return objects.length / FRAMES;
}

export default async function () {
  const { views, objectsPerFrame } = await withPage(
    async (page) => ({
      views: await callInPage(page, PAGE, 'compareRuntime', encodeFiles([MESH])),
      objectsPerFrame: await measureAllocation(page),
    }),
    PACKAGES,
  );
  for (const [view, { results, triangles, isDetailed }] of Object.entries(views)) {
    const shading = isDetailed ? 'full' : 'quick';
    reportContest(
      `${MESH}, ${triangles} triangles, 16 layers, 960×540, ${view} view, ${shading} shading`,
      `runtime-${view}`,
      results,
    );
  }
  const [whole, close] = [views.whole.results, views.close.results];
  return {
    ratio: whole.babylon.ms / whole.pelage.ms,
    closeUpRatio: close.babylon.ms / close.pelage.ms,
    objectsPerFrame,
  };
}
