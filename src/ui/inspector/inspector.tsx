import { lazy, type ReactElement } from 'react';
import { useLayout } from '../../state/layout';
import { useSelected } from '../use-selected';
import { BaseInspector } from './base-inspector';
import { LayerInspector } from './layer-inspector';
import { VolumeInspector } from './volume-inspector';

const RigInspector = lazy(async () => ({ default: (await import('../animate/rig-inspector')).RigInspector }));

export function Inspector(): ReactElement {
  const { volumes, layer } = useSelected();
  const isAnimating = useLayout(({ workspace }) => workspace === 'animate');
  if (volumes.length > 0) return <VolumeInspector key={volumes.at(-1)?.id} volumes={volumes} />;
  if (layer) return <LayerInspector layer={layer} />;
  return isAnimating ? <RigInspector /> : <BaseInspector />;
}
