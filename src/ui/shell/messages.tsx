import type { ReactElement } from 'react';
import { RefitBanner } from '../files/refit-banner';
import { EngineBanner } from '../viewport/engine-picker';
import { FirstHint } from './first-hint';
import { Guarded } from './guarded';
import { Notices } from './notices';

/** All that Pelage has to say. It stands beside the model, and never over its face. */
export function Messages(): ReactElement {
  return (
    <div className="messages">
      <Guarded>
        <RefitBanner />
        <EngineBanner />
      </Guarded>
      <Notices />
      <Guarded>
        <FirstHint />
      </Guarded>
    </div>
  );
}
