import { beforeEach, expect, test } from 'vitest';
import { createGroom } from '../../../src/core/document/create';
import { createProject } from '../../../scripts/studio/create-project';
import { idsOf } from '../../../src/core/document/tables';
import {
  addAttached,
  COAT_TEMPLATES,
  duplicateNodes,
  nodesInUse,
} from '../../../src/core/strands/graph/build-graph';
import { DEFAULT_GRAPH, NEW_GRAPH } from '../../../src/core/document/graph/default-graph';
import { sourcesOf, type Graph } from '../../../src/core/document/graph/graph';
import { NODE_KINDS } from '../../../src/core/strands/graph/nodes';
import { planStrands } from '../../../src/core/strands/plan';
import { tidyGraph } from '../../../src/core/document/graph/tidy-graph';
import { readGroom } from '../../../src/io/groom/read-groom';
import { writeGroom } from '../../../src/io/groom/write-groom';
import type { Mesh } from '../../../src/core/geometry/mesh/mesh';
import { useActivity } from '../../../src/state/activity';
import { resetDocument, undo, useDocument } from '../../../src/state/document';
import {
  addGraphCoat,
  addGraphNode,
  attachmentOfSelection,
  currentGraph,
  deleteGraphSelection,
  resetGraph,
  selectedNodes,
  setExactCount,
  toggleBypass,
} from '../../../src/state/graph/actions';
import { selectInGraph } from '../../../src/state/graph/selection';
import type { RunJob } from '../../../src/state/ports/platform';
import { countStrands } from '../../../src/core/strands/count/count-strands';
import { graphVersion } from '../../../src/core/document/graph/version';
import { plane } from '../../gpu/meshes';
import { browsWith, graphWith, grow } from '../strands/grooms';
import { selectOnly } from '../../../src/state/selected';

const overlaps = ({ nodes }: Graph) =>
  nodes.length - new Set(nodes.map(({ position }) => String(position))).size;
const groom = () => useDocument.getState().active!.groom;

beforeEach(() => resetDocument(createProject({ groom: createGroom(1), mesh: {} as Mesh, images: [] })));

test.each(NODE_KINDS)('a new %s is linked as far as its sockets allow', (kind) => {
  const link = { from: 'bend', to: 'scraggle', input: 'strands' };
  const { graph, ids } = addAttached(DEFAULT_GRAPH, kind, [7, 700], link);
  const [takes, gives] = [!['mesh', 'distribute', 'guides', 'finished'].includes(kind), kind !== 'output'];
  expect(sourcesOf(graph, ids[0], 'strands')).toEqual(takes ? ['bend'] : []);
  expect(sourcesOf(graph, 'scraggle', 'strands')).toEqual(takes && gives ? ids : ['bend']);
  expect(nodesInUse(graph).has(ids[0])).toBe(takes);
  expect(overlaps(graph)).toBe(0);
});

test('a copy of a whole branch is a coat of its own, and tidying gives each node a place', () => {
  const { graph } = duplicateNodes(DEFAULT_GRAPH, ['wisps', 'width', 'output']);
  expect(planStrands({ graph, channels: [] }).coats).toEqual(['Fur', 'Fur 2']);
  expect([overlaps(graph), overlaps(tidyGraph(graph))]).toEqual([0, 0]);
});

test('each whole coat is one undo step, and the groom that holds them opens', () => {
  for (const id of idsOf(COAT_TEMPLATES)) addGraphCoat(id);
  expect(planStrands(readGroom(writeGroom(groom()), 'g.json')).coats).toEqual([
    'Fur',
    'Underfur',
    'Guard hair',
    'Whiskers',
  ]);
  undo();
  expect([planStrands(groom()).coats.length, groom().channels]).toEqual([3, []]);
});

test('a node goes after the selected one, until a limit refuses it with a notice', () => {
  selectInGraph(['curl']);
  for (let i = 0; i < 3; i++) addGraphNode('clump', [0, 0], attachmentOfSelection());
  expect(sourcesOf(currentGraph(), 'wisps', 'strands')).toEqual(['clump-2']);
  expect(useActivity.getState().notices.at(-1)?.message).toContain('the limit is 4');
  expect(useActivity.getState().notices.at(-1)?.message).toMatch(/^At the Clump node "(Wisps|Clump 3)",/);
  expect(selectedNodes().map(({ id }) => id)).toEqual(['clump-2']);
  selectOnly([]);
  expect(selectedNodes()).toEqual([]);
});

test('new Distribute nodes and coats count the strands that grow', () => {
  for (const id of idsOf(COAT_TEMPLATES)) addGraphCoat(id);
  expect(planStrands(groom()).branches.map(({ exact }) => exact)).toEqual([false, true, true, true]);
  addGraphNode('distribute', [0, 0]);
  expect(selectedNodes()[0].parameters).toEqual({ exact: true });
});

test('a released count changes its meaning and keeps its hair, and can change back', async () => {
  const mesh = plane();
  resetDocument(
    createProject({ groom: browsWith(graphWith([], { count: 100_000, points: 2 })), mesh, images: [] }),
  );
  const run = (async () => countStrands(useDocument.getState().active!)) as RunJob;
  const before = grow(mesh, groom(), {}).length;
  for (const exact of [true, false]) {
    await setExactCount({ run }, currentGraph().nodes[1], exact);
    expect(graphVersion(currentGraph())).toBe(exact ? 2 : 1);
    expect(grow(mesh, groom(), {}).length / before).toBeCloseTo(1, 1);
  }
  undo();
  resetGraph();
  expect(currentGraph()).toBe(NEW_GRAPH);
});

test('a deleted Merge hands all its inputs to the next, and the last says which hair is cut off', () => {
  const chain = graphWith(['inner', 'outer'].map((id) => ({ id, kind: 'merge' })));
  const graph = {
    nodes: [...chain.nodes, { ...chain.nodes[1], id: 'distribute-2' }],
    links: [
      ...chain.links,
      { from: 'mesh', to: 'distribute-2', input: 'surface' },
      { from: 'distribute-2', to: 'inner', input: 'strands' },
    ],
  };
  resetDocument(createProject({ groom: createGroom(1, { graph }), mesh: {} as Mesh, images: [] }));
  selectInGraph(['inner']);
  deleteGraphSelection();
  expect(sourcesOf(currentGraph(), 'outer', 'strands')).toEqual(['distribute', 'distribute-2']);
  for (const remove of [toggleBypass, deleteGraphSelection]) {
    selectInGraph(['outer']);
    remove();
    const { message, action } = useActivity.getState().notices.at(-1)!;
    expect(message).toContain('“Distribute 2” reaches no Output');
    action!.run();
    expect(planStrands(groom()).branches).toHaveLength(2);
  }
});
