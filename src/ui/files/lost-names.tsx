import { useMemo, type ReactElement } from 'react';
import { findLostNames, type LostName } from '../../core/document/lost-names';
import { isShown } from '../../core/document/project';
import { changeProject } from '../../state/change';
import { Button } from '../controls/button';
import { useProject } from '../use-document';
import { FindingCard } from './finding-card';

export function useLostNames(onlyShown = false): LostName[] {
  const project = useProject((open) => open);
  return useMemo(
    () =>
      findLostNames(
        project,
        project.grooms.filter((named) => !onlyShown || isShown(project, named)),
      ),
    [project, onlyShown],
  );
}

/** The joints, parts, clips and channels that the project names and does not have. */
export function LostNames({ onlyShown }: { readonly onlyShown?: boolean }): ReactElement | null {
  const lost = useLostNames(onlyShown);
  if (lost.length === 0) return null;
  return (
    <ul className="card-list">
      {lost.map(({ kind, message, clear }, i) => (
        <FindingCard key={i} severity="warning" title={`Missing ${kind}`} message={message}>
          <Button onPress={() => changeProject('Clear a missing name', clear)}>Clear</Button>
        </FindingCard>
      ))}
    </ul>
  );
}
