// Edits that add several things at once, as the editor's gestures do.
import type { Choice } from '../../document/tables';
import { linkProblem } from './check-graph';
import { addNode, connect, insertNode, moveNode, renameNode } from './edit-graph';
import { findNode, type Graph, type GraphNode, type Link } from '../../document/graph/graph';
import { NODES, typeOf } from './nodes';
import { TAPER } from '../../document/graph/parameters';
import { COLUMN, ROW } from '../../document/graph/tidy-graph';

type Position = GraphNode['position'];
type Draft = Pick<GraphNode, 'kind'> & Partial<Pick<GraphNode, 'name' | 'parameters' | 'bypassed'>>;

export interface Built {
  readonly graph: Graph;
  /** The new nodes. */
  readonly ids: readonly string[];
}

/** What a new node is joined to: a link that it goes into, an output that feeds it, or an input that it feeds. */
export type Attachment = Link | Pick<Link, 'from'> | Pick<Link, 'to' | 'input'>;

interface CoatTemplate extends Choice {
  /** A custom channel that says where the coat grows. */
  readonly channel?: string;
  /** From Distribute on, without the Output. */
  readonly nodes: readonly Draft[];
}

const bend: Draft = {
  kind: 'bend',
  parameters: { amount: { ...NODES.bend.parameters.amount.default, driver: 'inclination' } },
};
const width = (value: number): Draft => ({
  kind: 'width',
  parameters: { amount: { value, ramp: TAPER }, variation: 0.3 },
});

export const COAT_TEMPLATES = {
  undercoat: {
    label: 'Underfur',
    help: 'Short, fine and woolly, beneath the fur.',
    nodes: [
      {
        kind: 'distribute',
        parameters: {
          count: 100_000,
          exact: true,
          points: 6,
          length: { value: 0.55, driver: 'length' },
          variation: 0.3,
        },
      },
      bend,
      {
        kind: 'noise',
        parameters: {
          amount: { ...NODES.noise.parameters.amount.default, value: 0.7 },
          waves: 2,
          together: 0.2,
        },
      },
      width(0.7),
    ],
  },
  guard: {
    label: 'Guard hair',
    help: 'Sparse, long and thick, standing out of the fur.',
    nodes: [
      {
        kind: 'distribute',
        parameters: {
          method: 'poisson',
          count: 8000,
          exact: true,
          length: { value: 1.4, driver: 'length' },
          variation: 0.35,
        },
      },
      bend,
      {
        kind: 'noise',
        parameters: { amount: { ...NODES.noise.parameters.amount.default, value: 0.2 }, together: 0 },
      },
      width(1.6),
    ],
  },
  whiskers: {
    label: 'Whiskers',
    help: 'A few long, stiff hairs, wherever you paint the “whiskers” channel.',
    channel: 'whiskers',
    nodes: [
      {
        kind: 'distribute',
        parameters: {
          method: 'poisson',
          count: 60,
          exact: true,
          density: { value: 1, driver: 'whiskers' },
          length: 1.5,
          variation: 0.4,
          lean: 0.15,
        },
      },
      { kind: 'bend', parameters: { amount: { ...NODES.bend.parameters.amount.default, value: 0.6 } } },
      width(2),
    ],
  },
} as const satisfies Record<string, CoatTemplate>;

export type CoatTemplateId = keyof typeof COAT_TEMPLATES;

function addDraft(
  graph: Graph,
  { kind, name, parameters = {}, bypassed = false }: Draft,
  position: Position,
): [Graph, string] {
  const { graph: added, id } = addNode(graph, kind, position);
  const nodes = added.nodes.map((node) => (node.id === id ? { ...node, parameters, bypassed } : node));
  return [name ? renameNode({ ...added, nodes }, id, name) : { ...added, nodes }, id];
}

const firstInput = (kind: string): string => Object.keys(typeOf(kind).inputs)[0] ?? '';

/** Whether a new node of this kind has the sockets for an attachment. */
export function canAttach(graph: Graph, kind: string, attachment: Attachment): boolean {
  const id = '\0';
  const trial = {
    ...graph,
    nodes: [...graph.nodes, { id, kind, position: [0, 0], bypassed: false, parameters: {} } as const],
  };
  const fed =
    !('from' in attachment) ||
    !linkProblem(trial, { from: attachment.from, to: id, input: firstInput(kind) });
  return fed && (!('to' in attachment) || !linkProblem(trial, { ...attachment, from: id }));
}

/** Pushes along the nodes of a row that stand in the way of a new one. */
function makeRoom(graph: Graph, [x, y]: Position): Graph {
  const row = graph.nodes.filter(
    ({ position }) => Math.abs(position[1] - y) < ROW * 0.7 && position[0] > x - COLUMN / 2,
  );
  let free = x + COLUMN;
  return row
    .sort((a, b) => a.position[0] - b.position[0])
    .reduce((moved, { id, position }) => {
      const left = Math.max(free, position[0]);
      free = left + COLUMN;
      return moveNode(moved, id, [left, position[1]]);
    }, graph);
}

/** Adds a node at `position`, or if it goes into a link, beside that link's source. */
export function addAttached(graph: Graph, kind: string, position: Position, wanted?: Attachment): Built {
  const fits = (attachment?: Attachment): attachment is Attachment =>
    attachment !== undefined && canAttach(graph, kind, attachment);
  const branch = wanted && 'from' in wanted ? { from: wanted.from } : undefined;
  const attachment = [wanted, branch].find(fits);
  const source =
    attachment && 'from' in attachment && 'to' in attachment ? findNode(graph, attachment.from) : undefined;
  const place: Position = source ? [source.position[0] + COLUMN, source.position[1]] : position;
  const { graph: added, id } = addNode(source ? makeRoom(graph, place) : graph, kind, place);
  if (!attachment) return { graph: added, ids: [id] };
  if (!('from' in attachment)) return { graph: connect(added, { ...attachment, from: id }), ids: [id] };
  const joined =
    'to' in attachment
      ? insertNode(added, id, attachment)
      : connect(added, { ...attachment, to: id, input: firstInput(kind) });
  return { graph: joined, ids: [id] };
}

/** Whether a node is free to be dropped into a link. */
export function canInsert(graph: Graph, id: string, link: Link): boolean {
  const node = findNode(graph, id);
  const loose = !graph.links.some(({ from, to }) => from === id || to === id);
  return (
    node !== undefined && loose && 'strands' in typeOf(node.kind).inputs && canAttach(graph, node.kind, link)
  );
}

/** A new row under the graph, from a Mesh to an Output of its own. */
export function addCoat(graph: Graph, template: CoatTemplateId): Built {
  const { label, nodes } = COAT_TEMPLATES[template];
  const mesh = graph.nodes.find(({ kind }) => kind === 'mesh');
  const drafts: Draft[] = [
    { kind: 'mesh', parameters: mesh?.parameters },
    ...nodes,
    { kind: 'output', name: label, parameters: template === 'undercoat' ? { hair: 'under' } : {} },
  ];
  const left = mesh?.position[0] ?? 0;
  const top = Math.max(-ROW, ...graph.nodes.map(({ position }) => position[1])) + ROW;
  return drafts.reduce<Built>(
    (built, draft, i) => {
      const [added, id] = addDraft(built.graph, draft, [left + i * COLUMN, top]);
      const link = { from: built.ids[i - 1], to: id, input: firstInput(draft.kind) };
      return { graph: i > 0 ? connect(added, link) : added, ids: [...built.ids, id] };
    },
    { graph, ids: [] },
  );
}

/** The copies keep the links among themselves, and those that feed them. */
export function duplicateNodes(graph: Graph, ids: readonly string[]): Built {
  const originals = graph.nodes.filter(({ id }) => ids.includes(id));
  const heights = originals.map(({ position }) => position[1]);
  const drop = Math.max(...graph.nodes.map(({ position }) => position[1])) - Math.min(...heights) + ROW;
  const copies = new Map<string, string>();
  const copied = originals.reduce((before, node) => {
    const [added, id] = addDraft(before, node, [node.position[0], node.position[1] + drop]);
    copies.set(node.id, id);
    return added;
  }, graph);
  const links = graph.links.flatMap(({ from, to, input }) => {
    const copy = copies.get(to);
    return copy === undefined ? [] : [{ from: copies.get(from) ?? from, to: copy, input }];
  });
  return { graph: { ...copied, links: [...copied.links, ...links] }, ids: [...copies.values()] };
}

/** The nodes that reach an Output. A bypassed Merge lets only its first input through. */
export function nodesInUse(graph: Graph): Set<string> {
  const used = new Set(graph.nodes.filter(({ kind }) => kind === 'output').map(({ id }) => id));
  for (const id of used) {
    const node = findNode(graph, id);
    const feeding = graph.links.filter(({ to }) => to === id);
    for (const { from } of node?.kind === 'merge' && node.bypassed ? feeding.slice(0, 1) : feeding)
      used.add(from);
  }
  return used;
}
