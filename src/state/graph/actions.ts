import { idsIn } from '../../core/base/collections';
import { addChannel } from '../../core/edit/edit-channels';
import { countOf } from '../../core/base/formats';
import {
  addAttached,
  addCoat,
  COAT_TEMPLATES,
  duplicateNodes,
  nodesInUse,
  type Attachment,
  type Built,
  type CoatTemplateId,
} from '../../core/strands/graph/build-graph';
import { DEFAULT_GRAPH, graphOf, NEW_GRAPH } from '../../core/document/graph/default-graph';
import {
  disconnect,
  removeNodes,
  renameNode,
  setBypassed,
  setParameter,
} from '../../core/strands/graph/edit-graph';
import { editGraph } from '../../core/strands/graph/edit-groom-graph';
import { findNode, sourcesOf, type Graph, type GraphNode, type Link } from '../../core/document/graph/graph';
import { isExact, nameOf, NODES, type NodeKind } from '../../core/strands/graph/nodes';
import type { Groom } from '../../core/document/groom';
import { notify, runTask } from '../activity';
import { changeGroom } from '../change';
import { useDocument } from '../document';
import { explain, explainLoss } from '../explain';
import { showSide, useLayout } from '../layout';
import type { PlatformPort } from '../ports/platform';
import { chooseTool, useTools } from '../tools';
import { changeScene, useView } from '../view';
import { keyOfLink, selectInGraph, useGraphSelection } from './selection';

export function currentGraph(): Graph {
  const { active } = useDocument.getState();
  return active ? graphOf(active.groom) : DEFAULT_GRAPH;
}

export function selectedNodes(): GraphNode[] {
  return useGraphSelection.getState().nodes.flatMap((id) => findNode(currentGraph(), id) ?? []);
}

export function selectedLinks(): Link[] {
  const { links } = useGraphSelection.getState();
  return currentGraph().links.filter((link) => links.includes(keyOfLink(link)));
}

const describe = (nodes: readonly GraphNode[]): string =>
  nodes.length === 1 ? `“${nameOf(nodes[0])}”` : countOf(nodes.length, 'node');

export function changeGraph(label: string, edit: (graph: Graph) => Graph): void {
  changeGroom(label, (groom) => editGraph(groom, edit));
}

/** Selects what it adds. Gives false if a limit refused it. */
function build(
  label: string,
  edit: (graph: Graph) => Built,
  prepare = (groom: Groom): Groom => groom,
): boolean {
  let ids: readonly string[] = [];
  const before = currentGraph();
  const add = (graph: Graph): Graph => {
    const built = edit(graph);
    ids = built.ids;
    return built.graph;
  };
  changeGroom(label, (groom) => editGraph(prepare(groom), add));
  if (currentGraph() === before) return false;
  selectInGraph(ids);
  return true;
}

/** With nothing else to go by, a new node goes into the selected link, or after the selected node. */
export function attachmentOfSelection(): Attachment | undefined {
  const [node, ...others] = selectedNodes();
  if (!node) return selectedLinks()[0];
  if (others.length > 0) return undefined;
  const { links } = currentGraph();
  if (node.kind === 'output') return links.find(({ to }) => to === node.id);
  return links.find(({ from }) => from === node.id) ?? { from: node.id };
}

export function addGraphNode(kind: NodeKind, position: GraphNode['position'], attachment?: Attachment): void {
  build(`Add ${NODES[kind].label}`, (graph) => addAttached(graph, kind, position, attachment));
}

export function addGraphCoat(id: CoatTemplateId): void {
  const template = COAT_TEMPLATES[id];
  const channel = 'channel' in template ? template.channel : undefined;
  const prepare = (groom: Groom): Groom => (channel ? addChannel(groom, { name: channel, base: 0 }) : groom);
  if (!build(`Add ${template.label}`, (graph) => addCoat(graph, id), prepare) || !channel) return;
  const paint = (): void => {
    useTools.setState({ channel });
    chooseTool('channel');
  };
  notify('info', `${template.label} grow where the “${channel}” channel is painted.`, {
    label: 'Paint it',
    run: paint,
  });
}

/** Takes out an Output, and all that feeds no other. */
export function removeCoat(output: GraphNode): void {
  changeGraph(`Remove “${nameOf(output)}”`, (graph) => {
    const kept = nodesInUse(removeNodes(graph, [output.id]));
    return removeNodes(
      graph,
      [...nodesInUse(graph)].filter((id) => !kept.has(id)),
    );
  });
}

export function duplicateGraphSelection(): void {
  const nodes = selectedNodes();
  if (nodes.length === 0) return explain('Select a node to duplicate.');
  build(`Duplicate ${describe(nodes)}`, (graph) => duplicateNodes(graph, idsIn(nodes)));
}

/** Says which inputs of a Merge reached an Output before an edit, and are still there but no longer do. */
function explainCutOff(before: Graph): void {
  const after = currentGraph();
  const [was, is] = [nodesInUse(before), nodesInUse(after)];
  const cut = before.nodes
    .filter(({ id, kind }) => kind === 'merge' && findNode(after, id)?.bypassed !== false)
    .flatMap(({ id }) => sourcesOf(before, id, 'strands').slice(1))
    .flatMap((id) => (was.has(id) && !is.has(id) && findNode(after, id)) || []);
  if (cut.length > 0)
    explainLoss(
      `Without the Merge only its first input goes on, so the hair of ${describe(cut)} reaches no Output.`,
    );
}

export function deleteGraphSelection(): void {
  const before = currentGraph();
  const [nodes, links] = [selectedNodes(), selectedLinks()];
  // A box selects the links of its nodes too, and those are healed rather than cut.
  if (nodes.length > 0) changeGraph(`Delete ${describe(nodes)}`, (graph) => removeNodes(graph, idsIn(nodes)));
  else if (links.length > 0) changeGraph('Unlink', (graph) => links.reduce(disconnect, graph));
  selectInGraph([]);
  explainCutOff(before);
}

export function toggleBypass(nodes: readonly GraphNode[] = selectedNodes()): void {
  const bypassed = nodes.some((node) => !node.bypassed);
  if (nodes.length === 0) return explain('Select a node to bypass.');
  const before = currentGraph();
  changeGraph(`${bypassed ? 'Bypass' : 'Enable'} ${describe(nodes)}`, (graph) =>
    nodes.reduce((edited, { id }) => setBypassed(edited, id, bypassed), graph),
  );
  explainCutOff(before);
}

/** Shows one node's output in the viewport, or with null, the Outputs again. */
export function previewNode(node: string | null): void {
  const { strands } = useView.getState().scene;
  changeScene({ strands: { ...strands, node }, ...(node !== null && { mode: { kind: 'strands' } }) });
}

// Elsewhere, nothing would say that the viewport shows only part of the graph.
useLayout.subscribe(({ workspace }) => {
  if (workspace !== 'coats' && useView.getState().scene.strands.node !== null) previewNode(null);
});

export function togglePreview(node: GraphNode | undefined = selectedNodes().at(-1)): void {
  const shown = useView.getState().scene.strands.node;
  if (node?.kind === 'mesh') explain('A Mesh node gives a surface, and so has no hair to preview.');
  else if (!node && shown === null) explain('Select a node to preview its hair.');
  previewNode(node && node.id !== shown && node.kind !== 'mesh' ? node.id : null);
}

/** Changes what a source's count means, and the count with it, so that the hair stays much as it is. */
export async function setExactCount(
  { run }: Pick<PlatformPort, 'run'>,
  node: GraphNode,
  exact: boolean,
): Promise<void> {
  const { active } = useDocument.getState();
  const counts = active && (await runTask('Counting strands', (task) => run('countStrands', [active], task)));
  if (
    !counts ||
    findNode(currentGraph(), node.id) !== node ||
    useDocument.getState().active?.id !== active.id
  )
    return;
  const count = counts.find(({ branch }) => branch.source.id === node.id)?.otherCount;
  changeGraph(`Turn exact count ${exact ? 'on' : 'off'} for “${nameOf(node)}”`, (graph) => {
    const switched = setParameter(graph, node.id, 'exact', exact);
    return count === undefined ? switched : setParameter(switched, node.id, 'count', count);
  });
}

/** A count keeps its meaning. */
export function resetGraph(): void {
  const before = currentGraph();
  changeGroom('Reset the graph', (groom) => {
    const { graph, ...rest } = groom;
    if (!graph || graph === NEW_GRAPH) return groom;
    return graph.nodes.some(isExact) ? { ...rest, graph: NEW_GRAPH } : rest;
  });
  selectInGraph([]);
  if (currentGraph() === before) explain('This is the default graph already.');
  else
    explainLoss(`The default graph has replaced yours, which had ${countOf(before.nodes.length, 'node')}.`);
}

export function inspectNode(id: string): void {
  selectInGraph([id]);
  showSide('inspector');
}

export function nameNode(node: GraphNode, name: string): void {
  changeGraph(`Rename “${nameOf(node)}”`, (graph) => renameNode(graph, node.id, name));
}

export function startRenamingNode(): void {
  const node = selectedNodes().at(-1);
  if (node) useGraphSelection.setState({ renaming: node.id });
  else explain('Select a node to rename.');
}
