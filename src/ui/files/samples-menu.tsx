import { ChevronDown } from 'lucide-react';
import type { ReactElement } from 'react';
import { SAMPLES } from '../../core/document/samples';
import { openSample } from '../../state/files/samples';
import { Button } from '../controls/button';
import { Menu, MenuItem } from '../controls/menu';
import { useServices } from '../services';

export function SamplesMenu(): ReactElement {
  const { platform } = useServices();
  const trigger = (
    <Button variant="quiet">
      Samples <ChevronDown aria-hidden />
    </Button>
  );
  return (
    <Menu label="Samples" trigger={trigger}>
      {SAMPLES.map((sample) => (
        <MenuItem key={sample.id} onAction={() => void openSample(platform, sample)}>
          {sample.label}
        </MenuItem>
      ))}
    </Menu>
  );
}
