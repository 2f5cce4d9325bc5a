import { resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { bundles } from './scripts/bundles.ts';
import { manualSite } from './scripts/manual/site.ts';
import { trimBundle, trimEncodings } from './scripts/trim-bundle.ts';

const POLICY = [
  "default-src 'self' blob: data:",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** The browser itself then refuses any outside request. The development server needs inline scripts, so it goes without. */
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  config: () => ({
    resolve: {
      alias: [{ find: /^zod$/, replacement: resolve(import.meta.dirname, 'scripts/zod-without-eval.ts') }],
    },
  }),
  transformIndexHtml: () => [
    {
      tag: 'meta',
      attrs: { 'http-equiv': 'Content-Security-Policy', content: POLICY },
      injectTo: 'head-prepend',
    },
  ],
};

const offline = VitePWA({
  // src/platform/offline.ts registers it, and decides when a new version may take over.
  injectRegister: false,
  registerType: 'prompt',
  includeManifestIcons: false,
  manifest: {
    name: 'Pelage',
    short_name: 'Pelage',
    description: 'Groom fur and hair, and ship it to the web, an engine or a renderer.',
    display: 'standalone',
    theme_color: '#1b1c20',
    background_color: '#1b1c20',
    icons: [
      { src: 'icons/icon-192.png', sizes: '192x192', type: 'image/png' },
      { src: 'icons/icon-512.png', sizes: '512x512', type: 'image/png' },
      { src: 'icons/maskable-512.png', sizes: '512x512', type: 'image/png', purpose: 'maskable' },
    ],
  },
  workbox: {
    globPatterns: ['**/*'],
    globIgnores: ['manifest.webmanifest'],
    maximumFileSizeToCacheInBytes: 16 * 2 ** 20,
    ignoreURLParametersMatching: [/./],
    navigateFallback: null,
    clientsClaim: true,
    inlineWorkboxRuntime: true,
  },
});

/** A worker cannot preload, so it fetches imports level by level. Opening and preparing a model take two pieces instead of ninety. */
const FIRST_JOBS = [
  // What every worker needs is kept out of them, or each would load both before it could start.
  { name: 'serve', tags: ['$initial' as const], priority: 3 },
  { name: 'prepare', test: /shells\/prepare\.ts/, priority: 2 },
  { name: 'open', test: /pipeline\/open-files\.ts|obj\/read-obj\.ts/, priority: 1 },
];

export default defineConfig({
  // Relative URLs let the site live under any sub-path.
  base: './',
  plugins: [react(), trimBundle, bundles(), manualSite, contentSecurityPolicy, offline],
  // Otherwise the development server meets the workers' packages when a file is first opened, and reloads the page.
  optimizeDeps: { entries: ['index.html', 'src/platform/workers/*-worker.ts'] },
  worker: {
    format: 'es',
    plugins: () => [trimEncodings, bundles()],
    rolldownOptions: { output: { codeSplitting: { groups: FIRST_JOBS } } },
  },
  // The styles come as one file, because a part's own would not be fetched again after a failure.
  build: { outDir: 'dist/app', emptyOutDir: true, cssCodeSplit: false, chunkSizeWarningLimit: 1600 },
});
