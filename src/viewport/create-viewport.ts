import type { SimulateHair } from '../state/ports/hair';
import type { ViewportPort } from '../state/ports/viewport';
import { UnsupportedError } from '../gpu/device';
import { LiveViewport } from './drawing/live-viewport';
import type { Prepare } from './drawing/model-loader';
import type { PrepareStrands } from './drawing/strand-loader';

/** Stands in where nothing can be drawn, and says why in the viewport's place. */
function explain(reason: string): ViewportPort {
  const refuse = (): Promise<never> => Promise.reject(new Error(reason));
  return {
    attach(host) {
      const note = Object.assign(document.createElement('p'), { role: 'alert', textContent: reason });
      note.style.cssText =
        'position:absolute;inset:0;margin:auto;max-width:46ch;height:fit-content;text-align:center';
      host.append(note);
      return () => note.remove();
    },
    showMap: () => () => undefined,
    frame: () => undefined,
    shake: () => undefined,
    renderPicture: refuse,
    renderTurntable: refuse,
  };
}

export function createViewport({
  prepare,
  prepareStrands,
  simulateHair,
}: {
  readonly prepare: Prepare;
  readonly prepareStrands: PrepareStrands;
  readonly simulateHair: SimulateHair;
}): ViewportPort {
  try {
    return new LiveViewport(simulateHair, prepare, prepareStrands).port;
  } catch (error) {
    if (error instanceof UnsupportedError) return explain(error.message);
    throw error;
  }
}
