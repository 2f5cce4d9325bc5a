import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  // Relative URLs let the site live under any sub-path.
  base: './',
  plugins: [react()],
  worker: { format: 'es' },
  build: { outDir: 'dist/app' },
});
