import { useMemo } from 'react';
import { resolveSelection, type Selected } from '../state/selected';
import { useSelection } from '../state/selection';
import { useGroom } from './use-document';

export function useSelected(): Selected {
  const groom = useGroom((whole) => whole);
  const volumes = useSelection((selection) => selection.volumes);
  const layer = useSelection((selection) => selection.layer);
  return useMemo(() => resolveSelection(groom, { volumes, layer }), [groom, volumes, layer]);
}
