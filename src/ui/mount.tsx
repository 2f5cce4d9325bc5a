import { StrictMode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { App } from './app';
import type { Services } from './services';

/** Done when it returns, so the canvas moves into the editor between two paints. */
export function mount(root: HTMLElement, services: Services): void {
  flushSync(() =>
    createRoot(root).render(
      <StrictMode>
        <App {...services} />
      </StrictMode>,
    ),
  );
}
