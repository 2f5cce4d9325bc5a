import { availableParallelism } from 'node:os';
import { playwright } from '@vitest/browser-playwright';
import { defineConfig } from 'vitest/config';
import { bundles } from './scripts/bundles.ts';
import { launchOptions } from './scripts/find-browser.ts';

/** On two busy cores, a step that takes a second alone can take many. */
const PATIENCE = { testTimeout: 120_000, hookTimeout: 120_000, expect: { poll: { timeout: 60_000 } } };

export default defineConfig({
  test: {
    maxWorkers: availableParallelism(),
    projects: [
      {
        plugins: [bundles()],
        test: {
          name: 'unit',
          include: ['tests/unit/**/*.test.ts'],
          ...PATIENCE,
          isolate: false,
          setupFiles: 'tests/unit/setup.ts',
          // More room for new objects, so that less time goes on collecting them.
          execArgv: ['--max-semi-space-size=64'],
        },
      },
      { test: { name: 'cli', include: ['tests/cli/**/*.test.ts'], ...PATIENCE } },
      {
        optimizeDeps: {
          include: [
            'three',
            'three/addons/loaders/GLTFLoader.js',
            'three/addons/utils/SkeletonUtils.js',
            '@gltf-transform/core',
            '@gltf-transform/extensions',
            'fflate',
            '@exodus/bytes/base64.js',
            '@exodus/bytes/crc.js',
            '@zip.js/zip.js/lib/zip-core-native.js',
            'iconv-tiny',
            'fast-png',
            'jpeg-js',
            'three-mesh-bvh',
            'zod',
            'meshoptimizer',
            'meshoptimizer/simplifier',
            'earcut',
            'flatqueue',
            'mediabunny',
            'zustand',
            'zustand/vanilla/shallow',
          ],
        },
        test: {
          name: 'gpu',
          include: ['tests/gpu/**/*.test.ts'],
          ...PATIENCE,
          setupFiles: 'tests/gpu/setup.ts',
          fileParallelism: false,
          browser: {
            enabled: true,
            headless: true,
            screenshotFailures: false,
            provider: playwright({ launchOptions: launchOptions() }),
            instances: [{ browser: 'chromium' }],
          },
        },
      },
    ],
  },
});
