import { useEffect, useRef, type ReactElement } from 'react';
import { useDocument } from '../../state/document';
import { useView } from '../../state/view';
import { lazyPart } from '../lazy-part';
import { useServices } from '../services';
import { Guarded } from '../shell/guarded';
import { Messages } from '../shell/messages';
import { Tasks } from '../shell/status-line';
import { ToolBar } from './tool-bar';
import { ToolOptions } from './tool-options';
import { ViewBar } from './view-bar';

const CardsPanel = lazyPart(() => import('./cards-panel'));
const ReferencePicture = lazyPart(() => import('./reference-picture'));

/** The tools, the canvas beside them, and everything that floats over it. */
export function ViewportArea({ compact = false }: { readonly compact?: boolean }): ReactElement {
  const { viewport } = useServices();
  const reference = useDocument(({ project }) => project?.reference);
  const showsCards = useView(({ scene }) => scene.mode.kind === 'cards');
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => (host.current ? viewport.attach(host.current) : undefined), [viewport]);
  return (
    <section className="viewport-area" aria-label="Viewport">
      <div className="tool-dock">
        <Guarded>
          <ToolBar compact={compact} />
        </Guarded>
      </div>
      <div className="viewport-stage">
        <div className="viewport-host" ref={host} />
        {reference && <ReferencePicture picture={reference} />}
        <div className="viewport-overlay">
          <Guarded>
            <ToolOptions />
            <ViewBar isAtTop={compact} />
          </Guarded>
          <div className="viewport-messages">
            {compact && <Tasks />}
            {compact && <Messages />}
            <Guarded>{showsCards && <CardsPanel />}</Guarded>
          </div>
        </div>
      </div>
    </section>
  );
}
