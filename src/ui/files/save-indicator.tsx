import { Check, Ellipsis, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { runCommand } from '../../state/commands';
import { useAutosave } from '../../state/files/autosave';
import { Button } from '../controls/button';
import { Tooltip } from '../controls/tooltip';

const STATES = {
  saved: { text: 'Saved', icon: Check },
  saving: { text: 'Saving', icon: Ellipsis },
  failed: { text: 'Not saved', icon: TriangleAlert },
} as const;

export function SaveIndicator(): ReactElement {
  const { status, problem } = useAutosave();
  const { text, icon } = STATES[status];
  const failed = status === 'failed';
  return (
    <Tooltip
      label={failed ? 'Save a project file' : 'Autosaved in this browser'}
      help={failed ? problem : 'Click for recent projects and earlier versions.'}
    >
      <Button
        variant="quiet"
        className="save-indicator"
        data-status={status}
        aria-label={text}
        icon={icon}
        onPress={() => runCommand(failed ? 'save-project' : 'projects')}
      >
        <span>{text}</span>
      </Button>
    </Tooltip>
  );
}
