import '@xyflow/react/base.css';
import './graph.css';
import { Background, ReactFlow, ReactFlowProvider, SelectionMode, useReactFlow } from '@xyflow/react';
import { Maximize, Network, Plus, RotateCcw } from 'lucide-react';
import { useCallback, useEffect, useRef, useState, type MouseEvent, type ReactElement } from 'react';
import type { Attachment } from '../../core/strands/graph/build-graph';
import { graphOf } from '../../core/document/graph/default-graph';
import { useActivity } from '../../state/activity';
import { registerCommands } from '../../state/commands';
import { inspectNode } from '../../state/graph/actions';
import { selectInGraph, useGraphSelection } from '../../state/graph/selection';
import { Button, CommandButton } from '../controls/button';
import { CommandItem, ContextMenu, MenuSeparator, type ScreenPoint } from '../controls/menu';
import { Tooltip } from '../controls/tooltip';
import { useGroom } from '../use-document';
import { useTouchSized } from '../use-media';
import { graphCommands } from './graph-commands';
import { GraphStatus } from './graph-status';
import { LinkLine } from './link-line';
import { NodeCard } from './node-card';
import { NodeSearch, type SearchRequest } from './node-search';
import { useFlow } from './use-flow';

const NODE_TYPES = { card: NodeCard };
const EDGE_TYPES = { link: LinkLine };
const FIT = { maxZoom: 1, padding: { top: '46px', bottom: '12px', x: '32px' } } as const;
/** Part of the graph that can be read is better than all of it. */
const OPENING_FIT = { ...FIT, minZoom: 0.8 };
const HINT =
  'Tab adds a node · Drag from a socket to link · Drag to pan · Shift + drag to select · Double-click to inspect';

function GraphEditor(): ReactElement {
  const graph = useGroom(graphOf);
  const { fitView, screenToFlowPosition } = useReactFlow();
  const touch = useTouchSized();
  const element = useRef<HTMLDivElement>(null);
  const pointer = useRef<ScreenPoint>(undefined);
  const [search, setSearch] = useState<SearchRequest>();
  const [menu, setMenu] = useState<ScreenPoint>();

  const openSearch = useCallback(
    (wanted?: ScreenPoint, socket?: Attachment) => {
      const { left = 0, top = 0, width = 0, height = 0 } = element.current?.getBoundingClientRect() ?? {};
      const at = wanted ?? { x: left + width / 2, y: top + height / 2 };
      const { x, y } = screenToFlowPosition(at);
      setSearch({ at, socket, position: [Math.round(x), Math.round(y - 16)] });
    },
    [screenToFlowPosition],
  );
  const flow = useFlow(graph, openSearch);

  useEffect(() => {
    if (!element.current) return;
    const frame = (): void => void fitView(FIT);
    return registerCommands(
      graphCommands({ element: element.current, search: () => openSearch(pointer.current), frame }),
    );
  }, [fitView, openSearch]);

  // So that it is there for the first click on a node.
  useEffect(() => void import('./node-inspector').catch(() => undefined), []);

  // A new coat, a copy or another groom may lie outside the view.
  const count = graph.nodes.length;
  useEffect(() => {
    const reveal = setTimeout(() => {
      const view = element.current?.getBoundingClientRect();
      const chosen = [...(element.current?.querySelectorAll('.react-flow__node.selected') ?? [])];
      const boxes = chosen.map((node) => node.getBoundingClientRect());
      if (view && boxes.some((box) => box.right > view.right || box.bottom > view.bottom)) void fitView(FIT);
    }, 50);
    return () => clearTimeout(reveal);
  }, [count, fitView]);

  const onMenu =
    (kind: 'nodes' | 'links') =>
    (event: MouseEvent, { id }: { readonly id: string }) => {
      event.preventDefault();
      if (!useGraphSelection.getState()[kind].includes(id))
        selectInGraph(kind === 'nodes' ? [id] : [], kind === 'links' ? [id] : []);
      setMenu({ x: event.clientX, y: event.clientY });
    };

  return (
    <div
      ref={element}
      className="graph-editor"
      tabIndex={-1}
      onPointerMove={({ clientX: x, clientY: y }) => {
        pointer.current = { x, y };
        if (useActivity.getState().hint !== HINT) useActivity.setState({ hint: HINT });
      }}
      onPointerLeave={() => {
        pointer.current = undefined;
        useActivity.setState({ hint: '' });
      }}
    >
      <div className="graph-bar">
        <Tooltip label="Add a node" help="It goes after the selected node." shortcut="Tab">
          <Button icon={Plus} onPress={() => openSearch()}>
            Add node
          </Button>
        </Tooltip>
        <CommandButton command="graph-frame" icon={Maximize} />
        <CommandButton command="graph-tidy" icon={Network} />
        <CommandButton command="graph-reset" icon={RotateCcw} />
        <span className="spacer" />
        <GraphStatus graph={graph} />
      </div>
      <ReactFlow
        {...flow}
        aria-label="Strand graph"
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        fitView
        fitViewOptions={OPENING_FIT}
        minZoom={0.2}
        maxZoom={1.6}
        deleteKeyCode={null}
        panActivationKeyCode={null}
        multiSelectionKeyCode={['Shift', 'Control', 'Meta']}
        selectionMode={SelectionMode.Partial}
        zoomOnDoubleClick={false}
        connectOnClick={touch}
        connectionRadius={28}
        edgesFocusable={false}
        onNodeDoubleClick={(_, { id }) => inspectNode(id)}
        onNodeContextMenu={onMenu('nodes')}
        onEdgeContextMenu={onMenu('links')}
        onPaneContextMenu={(event) => {
          event.preventDefault();
          openSearch({ x: event.clientX, y: event.clientY });
        }}
      >
        <Background gap={20} size={1.2} />
      </ReactFlow>
      {search && <NodeSearch {...search} onClose={() => setSearch(undefined)} />}
      {menu && <SelectionMenu at={menu} onClose={() => setMenu(undefined)} />}
    </div>
  );
}

function SelectionMenu(menu: { readonly at: ScreenPoint; readonly onClose: () => void }): ReactElement {
  const isDisabled = useGraphSelection(({ nodes }) => nodes.length === 0);
  return (
    <ContextMenu label="Graph" {...menu}>
      <CommandItem id="graph-add" />
      <MenuSeparator />
      <CommandItem id="graph-rename" isDisabled={isDisabled} />
      <CommandItem id="graph-preview" isDisabled={isDisabled} />
      <CommandItem id="graph-bypass" isDisabled={isDisabled} />
      <CommandItem id="graph-duplicate" isDisabled={isDisabled} />
      <CommandItem id="graph-delete" />
    </ContextMenu>
  );
}

export default function GraphPanel(): ReactElement {
  return (
    <ReactFlowProvider>
      <GraphEditor />
    </ReactFlowProvider>
  );
}
