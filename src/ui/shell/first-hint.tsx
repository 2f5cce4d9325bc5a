import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { runCommand } from '../../state/commands';
import { useDocument } from '../../state/document';
import { showSide, useLayout } from '../../state/layout';
import { IconButton } from '../controls/button';

export function FirstHint(): ReactElement | null {
  const dismissed = useLayout((layout) => layout.hintDismissed || layout.workspace !== 'groom');
  const atWork = useDocument(({ past, project }) => past.length > 0 || !project?.untouched);
  if (dismissed || atWork) return null;
  return (
    <div className="first-hint floating" role="note">
      <p>
        <button type="button" className="link" onClick={() => runCommand('open')}>
          Open your model
        </button>{' '}
        and{' '}
        <button type="button" className="link" onClick={() => showSide('presets')}>
          pick a preset
        </button>{' '}
        to begin.
        <span className="muted wide-only"> You can drop an OBJ, GLB, VRM or FBX anywhere.</span>
      </p>
      <IconButton
        icon={X}
        label="Dismiss the hint"
        placement="top"
        onPress={() => useLayout.setState({ hintDismissed: true })}
      />
    </div>
  );
}
