import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './app';
import type { Services } from './services';

export function mount(root: HTMLElement, services: Services): void {
  createRoot(root).render(
    <StrictMode>
      <App {...services} />
    </StrictMode>,
  );
}
