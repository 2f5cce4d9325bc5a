import type { ReactElement } from 'react';
import { useSelected } from '../use-selected';
import { BaseInspector } from './base-inspector';
import { LayerInspector } from './layer-inspector';
import { VolumeInspector } from './volume-inspector';

export function Inspector(): ReactElement {
  const { volumes, layer } = useSelected();
  if (volumes.length > 0) return <VolumeInspector key={volumes.at(-1)?.id} volumes={volumes} />;
  return layer ? <LayerInspector layer={layer} /> : <BaseInspector />;
}
