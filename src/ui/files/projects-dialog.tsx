import { Braces, Save, Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { countOf } from '../../core/base/formats';
import { runTask } from '../../state/activity';
import { runCommand } from '../../state/commands';
import { closeFileDialog } from '../../state/files/dialogs';
import { restoreVersion, saveVersionGroom } from '../../state/files/save';
import type { SavedVersion } from '../../state/ports/platform';
import { Button, IconButton } from '../controls/button';
import { Dialog } from '../controls/dialog';
import { Note } from '../controls/row';
import { Section } from '../controls/section';
import { useServices } from '../services';
import { KeepStorage } from './keep-storage';
import { describeVersion, useSavedProjects } from './saved-projects';

function VersionButtons({
  version,
  verb,
}: {
  readonly version: SavedVersion;
  readonly verb?: string;
}): ReactElement {
  const { platform } = useServices();
  const restore = (): void => {
    closeFileDialog();
    void restoreVersion(platform, version);
  };
  return (
    <>
      <IconButton
        icon={Braces}
        label="Save this groom as JSON"
        onPress={() => void saveVersionGroom(platform, version)}
      />
      {verb && <Button onPress={restore}>{verb}</Button>}
    </>
  );
}

interface ProjectProps {
  readonly versions: readonly SavedVersion[];
  readonly onDelete: () => void;
}

function SavedProject({ versions: [newest, ...earlier], onDelete }: ProjectProps): ReactElement {
  const [confirming, setConfirming] = useState(false);
  const { name, openIn } = newest;
  return (
    <li className="saved-project" aria-label={name}>
      <div className="saved-row">
        <div className="saved-text">
          <strong className="ellipsis">{name}</strong>
          <span className="muted">
            {confirming ? 'Delete it and its versions for good?' : describeVersion(newest)}
          </span>
        </div>
        {confirming ? (
          <>
            <Button autoFocus onPress={() => setConfirming(false)}>
              Keep
            </Button>
            <Button variant="danger" onPress={onDelete}>
              Delete
            </Button>
          </>
        ) : (
          <>
            {openIn ? (
              <span className="saved-badge">In {openIn}</span>
            ) : (
              <IconButton icon={Trash2} label="Delete" onPress={() => setConfirming(true)} />
            )}
            <VersionButtons
              version={newest}
              verb={openIn === 'this tab' ? undefined : openIn ? 'Open a copy' : 'Open'}
            />
          </>
        )}
      </div>
      {earlier.length > 0 && (
        <Section title={countOf(earlier.length, 'earlier version')} folded>
          {earlier.map((version) => (
            <div key={version.id} className="saved-row">
              <span className="saved-text">{describeVersion(version)}</span>
              <VersionButtons version={version} verb="Restore" />
            </div>
          ))}
        </Section>
      )}
    </li>
  );
}

export default function ProjectsDialog(): ReactElement {
  const { platform } = useServices();
  const [deletions, setDeletions] = useState(0);
  const { projects, unavailable } = useSavedProjects(deletions);
  const remove = async (versions: readonly SavedVersion[]): Promise<void> => {
    await runTask('Deleting', () => platform.autosave.remove(versions.map(({ id }) => id)), {
      cancellable: false,
    });
    setDeletions((count) => count + 1);
  };
  const footer = (
    <Button icon={Save} onPress={() => runCommand('save-project')}>
      Save project file
    </Button>
  );
  return (
    <Dialog manual="projects" title="Projects and autosaves" onClose={closeFileDialog} footer={footer}>
      <Note>
        These live in this browser only. Save a project file to keep work for good or take it elsewhere.
      </Note>
      {!unavailable && <KeepStorage />}
      {unavailable && <Note tone="warning">The browser is not letting Pelage use its storage.</Note>}
      {projects?.length === 0 && (
        <Note tone="info">Nothing yet. Your work appears here after its first edit.</Note>
      )}
      <ul className="card-list">
        {projects?.map((versions) => (
          <SavedProject key={versions[0].line} versions={versions} onDelete={() => void remove(versions)} />
        ))}
      </ul>
    </Dialog>
  );
}
