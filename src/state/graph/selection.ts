import { create } from 'zustand';
import type { Link } from '../../core/document/graph/graph';
import { useLayout } from '../layout';
import { selectOnly } from '../selected';
import { useSelection } from '../selection';

export interface GraphSelection {
  /** The last is the one that the inspector shows. Ids that are no longer in the graph are ignored. */
  readonly nodes: readonly string[];
  /** As `keyOfLink` gives them. */
  readonly links: readonly string[];
  /** The node whose name is being typed. */
  readonly renaming?: string;
}

export const useGraphSelection = create<GraphSelection>(() => ({ nodes: [], links: [] }));

export const keyOfLink = ({ from, to, input }: Link): string => JSON.stringify([from, to, input]);

// The inspector and the Delete key act on one thing: volumes, or else nodes and links.
useSelection.subscribe(() => useGraphSelection.setState({ nodes: [], links: [] }));

export function selectInGraph(nodes: readonly string[], links: readonly string[] = []): void {
  if (nodes.length + links.length > 0) selectOnly([]);
  // With the graph out of sight, the Coats panel is what chose them.
  if (nodes.length > 0 && useLayout.getState().dockOpen) useLayout.setState({ side: 'inspector' });
  useGraphSelection.setState({ nodes, links });
}
