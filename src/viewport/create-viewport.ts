import type { SimulateHair } from '../state/ports/hair';
import type { RunJob } from '../state/ports/platform';
import type { ViewportPort } from '../state/ports/viewport';
import { messageOf } from '../state/activity';
import { LiveViewport } from './drawing/live-viewport';

/** Stands in where nothing can be drawn, and says why in the viewport's place. */
function explain(reason: string): ViewportPort {
  const refuse = (): Promise<never> => Promise.reject(new Error(reason));
  return {
    attach(host) {
      const note = Object.assign(document.createElement('p'), { role: 'alert', textContent: `${reason} ` });
      note.append(Object.assign(document.createElement('a'), { href: '', textContent: 'Try again' }));
      note.style.cssText =
        'position:absolute;inset:0;margin:auto;max-width:46ch;height:fit-content;text-align:center';
      host.append(note);
      return () => note.remove();
    },
    showMap: () => () => undefined,
    frame: () => undefined,
    lookFrom: () => undefined,
    shake: () => undefined,
    renderPicture: refuse,
    renderTurntable: refuse,
  };
}

export function createViewport(
  run: RunJob,
  simulateHair: SimulateHair,
): Pick<LiveViewport, 'attach' | 'loadTools'> {
  try {
    return new LiveViewport(run, simulateHair);
  } catch (error) {
    const port = explain(messageOf(error));
    return { attach: port.attach, loadTools: async () => () => port };
  }
}
