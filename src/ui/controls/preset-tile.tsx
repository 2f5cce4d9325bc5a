import type { ReactElement } from 'react';
import { Button } from 'react-aria-components';
import type { Choice } from '../../core/document/tables';
import { useActivity } from '../../state/activity';
import { Tooltip } from './tooltip';

interface PresetTileProps extends Choice {
  readonly id: string;
  readonly onPress: () => void;
}

export function PresetTile({ id, label, help, onPress }: PresetTileProps): ReactElement {
  // The pictures wait for the first frame, so that they do not share the line with the model.
  const isDrawn = useActivity(({ frame }) => frame !== null);
  return (
    <Tooltip label={label} help={help}>
      <Button className="tile" onPress={onPress}>
        <img src={isDrawn ? `./presets/${id}.webp` : undefined} alt="" loading="lazy" draggable={false} />
        <span className="ellipsis">{label}</span>
      </Button>
    </Tooltip>
  );
}
