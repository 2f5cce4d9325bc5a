import { Layers } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { idsOf } from '../../core/document/tables';
import { canAttach, COAT_TEMPLATES, type Attachment } from '../../core/strands/graph/build-graph';
import type { GraphNode } from '../../core/document/graph/graph';
import { NODE_KINDS, NODES } from '../../core/strands/graph/nodes';
import { addGraphCoat, addGraphNode, attachmentOfSelection, currentGraph } from '../../state/graph/actions';
import type { ScreenPoint, PointedProps } from '../controls/menu';
import { SearchMenu, type SearchEntry } from '../controls/search-menu';
import { NODE_ICONS } from './node-icons';

export interface SearchRequest {
  readonly at: ScreenPoint;
  readonly position: GraphNode['position'];
  /** The socket that a link was drawn from. Only nodes that fit it are offered. */
  readonly socket?: Attachment;
}

const GROUPS = { operator: 'Operators', source: 'Sources', flow: 'Flow' } as const;

export function NodeSearch({ at, position, socket, onClose }: SearchRequest & PointedProps): ReactElement {
  const [typed, onType] = useState('');
  const kinds = NODE_KINDS.filter((kind) => !socket || canAttach(currentGraph(), kind, socket));
  const entries: SearchEntry[] = [
    ...idsOf(GROUPS).flatMap((group) =>
      kinds
        .filter((kind) => NODES[kind].group === group)
        .map((kind) => ({
          label: NODES[kind].label,
          help: NODES[kind].help,
          section: GROUPS[group],
          icon: NODE_ICONS[kind],
          run: () => addGraphNode(kind, position, socket ?? attachmentOfSelection()),
        })),
    ),
    ...(socket ? [] : idsOf(COAT_TEMPLATES)).map((id) => ({
      label: COAT_TEMPLATES[id].label,
      help: COAT_TEMPLATES[id].help,
      section: 'Whole coats',
      icon: Layers,
      run: () => addGraphCoat(id),
    })),
  ];
  return (
    <SearchMenu
      label="Add a node"
      thing="node"
      placement="right top"
      {...{ at, onClose, entries, typed, onType }}
    />
  );
}
