import { graphOf } from '../../core/document/graph/default-graph';
import { findNode, type GraphNode } from '../../core/document/graph/graph';
import { useGraphSelection } from '../../state/graph/selection';
import { useLayout } from '../../state/layout';
import { useGroom } from '../use-document';

/** The node that the inspector shows. */
export function useSelectedNode(): GraphNode | undefined {
  const id = useGraphSelection(({ nodes }) => nodes.at(-1));
  const shown = useLayout(
    ({ dock, dockOpen, workspace }) => workspace === 'coats' || (dockOpen && dock === 'graph'),
  );
  return useGroom((groom) => (shown && id !== undefined ? findNode(graphOf(groom), id) : undefined));
}
