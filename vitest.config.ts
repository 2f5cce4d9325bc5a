import { availableParallelism } from 'node:os';
import { playwright } from '@vitest/browser-playwright';
import { defineConfig } from 'vitest/config';
import { bundles } from './scripts/bundles.ts';
import { launchOptions } from './scripts/find-browser.ts';

export default defineConfig({
  test: {
    maxWorkers: availableParallelism(),
    projects: [
      {
        plugins: [bundles()],
        test: {
          name: 'unit',
          include: ['tests/unit/**/*.test.ts'],
          testTimeout: 120_000,
          isolate: false,
          setupFiles: 'tests/unit/setup.ts',
          // More room for new objects, so that less time goes on collecting them.
          execArgv: ['--max-semi-space-size=64'],
        },
      },
      { test: { name: 'cli', include: ['tests/cli/**/*.test.ts'], testTimeout: 120_000 } },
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
          testTimeout: 120_000,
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
