// Test files share a process, which saves starting Node and loading three.js for each. Each still has its own copy of
// Pelage's modules, and so of its stores.
import { afterAll, vi } from 'vitest';

vi.resetModules();

afterAll(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
  vi.unstubAllEnvs();
});
