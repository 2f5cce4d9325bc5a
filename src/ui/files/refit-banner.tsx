import { X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Project } from '../../core/document/project';
import { listSome } from '../../core/geometry/mesh/finding';
import { countOf } from '../../core/base/formats';
import { useActivity } from '../../state/activity';
import { useDocument } from '../../state/document';
import { startAfresh } from '../../state/files/open';
import {
  applyFit,
  cancelFit,
  deleteMisfits,
  keepGroom,
  misfitsOf,
  previewFit,
  showFitStage,
  useRefit,
} from '../../state/files/refit';
import { forgetStrays, useStrays } from '../../state/files/strays';
import { Button, IconButton } from '../controls/button';
import { Segmented } from '../controls/segmented';
import { useServices } from '../services';
import { StrayButtons, useStrayNames } from './stray-buttons';

const STAGES = [
  { id: 'before', label: 'Before', help: 'The groom as it was.' },
  { id: 'whole', label: 'Whole groom', help: 'Turned, scaled and moved as one.' },
  { id: 'fitted', label: 'Each volume', help: 'Then each volume moved onto the new surface.' },
] as const;

function Banner({ title, children }: { readonly title: string; readonly children: ReactNode }): ReactElement {
  return (
    <section className="refit-banner" aria-label="Refit" aria-live="polite">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

function Strays(): ReactElement | null {
  const { ids } = useStrays();
  const strays = useStrayNames(ids);
  if (strays.length === 0) return null;
  return (
    <Banner title={`${countOf(strays.length, 'volume touches', 'volumes touch')} nothing on this model`}>
      <p className="muted">{listSome(strays)}</p>
      <div className="cluster">
        <StrayButtons ids={ids} />
      </div>
      <IconButton className="refit-close" icon={X} label="Dismiss" onPress={forgetStrays} />
    </Banner>
  );
}

function nameMisfits(project: Project): string {
  if (project.grooms.length === 1) return 'the groom was';
  const names = misfitsOf(project).map(({ name }) => name);
  return `${listSome(names)} ${names.length === 1 ? 'was' : 'were'}`;
}

export function RefitBanner(): ReactElement | null {
  const { platform } = useServices();
  const { differences, preview } = useRefit();
  const misfits = useDocument(({ project }) => project && nameMisfits(project));
  const someFit = useDocument(({ project }) => project && misfitsOf(project).length < project.grooms.length);
  const busy = useActivity(({ tasks }) => tasks.length > 0);

  if (preview)
    return (
      <Banner title="Previewing the fit">
        <Segmented label="Stage" bare value={preview.stage} options={STAGES} onChange={showFitStage} />
        <div className="cluster">
          <Button
            variant="primary"
            isDisabled={preview.stage === 'before'}
            onPress={() => void applyFit(platform)}
          >
            Apply fit
          </Button>
          <Button onPress={cancelFit}>Cancel</Button>
        </div>
      </Banner>
    );
  if (differences.length === 0) return <Strays />;
  return (
    <Banner title={`This model differs from the one ${misfits} made on`}>
      <ul className="muted">
        {differences.map(({ text }) => (
          <li key={text}>{text}</li>
        ))}
      </ul>
      <div className="cluster">
        <Button variant="primary" isDisabled={busy} onPress={() => void previewFit(platform)}>
          Preview a fit
        </Button>
        <Button isDisabled={busy} onPress={() => void keepGroom(platform)}>
          Keep as it is
        </Button>
        <Button isDisabled={busy} onPress={someFit ? deleteMisfits : () => void startAfresh(platform)}>
          {someFit ? 'Delete those grooms' : 'Start afresh'}
        </Button>
      </div>
      <p className="muted">Your earlier work stays under File.</p>
    </Banner>
  );
}
