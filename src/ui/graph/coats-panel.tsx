import { Plus, Workflow, X } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { graphOf } from '../../core/document/graph/default-graph';
import type { Graph, GraphNode } from '../../core/document/graph/graph';
import type { Amount, ParameterValue } from '../../core/document/graph/parameters';
import { idsOf } from '../../core/document/tables';
import { COAT_TEMPLATES } from '../../core/strands/graph/build-graph';
import { removeNodes, setParameter } from '../../core/strands/graph/edit-graph';
import { nameOf, NODES, typeOf, valueOf } from '../../core/strands/graph/nodes';
import { planStrands, type Branch } from '../../core/strands/plan';
import { runCommand } from '../../state/commands';
import { addGraphCoat, addGraphNode, changeGraph, removeCoat } from '../../state/graph/actions';
import { chooseTool } from '../../state/tools';
import { AddButton, Button, IconButton } from '../controls/button';
import { Menu, MenuItem } from '../controls/menu';
import { NumberField } from '../controls/number-field';
import { Note } from '../controls/row';
import { Section } from '../controls/section';
import { useGroom } from '../use-document';
import { labelOfDriver } from './amount-field';
import { describeCounts } from './graph-status';
import { NODE_ICONS } from './node-icons';
import { ParameterField } from './parameter-field';
import { useStrandCounts } from './use-strand-counts';

/** Those that need no place on the model. */
const STEPS = ['clump', 'noise', 'curl', 'coil', 'bend', 'gravity', 'strays', 'cut'] as const;

const change = (node: GraphNode, name: string, value: ParameterValue): void =>
  changeGraph(`Change “${nameOf(node)}”`, (graph) => setParameter(graph, node.id, name, value));

interface StrengthProps {
  readonly node: GraphNode;
  readonly name: string;
  readonly label: string;
  readonly action?: ReactElement;
}

/** An amount's number alone. What drives it, and its ramp, are left to the graph. */
function Strength({ node, name, label, action }: StrengthProps): ReactElement | null {
  const parameter = typeOf(node.kind).parameters[name];
  if (parameter.type !== 'amount') return null;
  const { min, max, help } = parameter;
  const amount = valueOf(node, name) as Amount;
  return (
    <NumberField
      {...{ label, min, max, action }}
      help={
        amount.driver
          ? `${help} The groom's ${labelOfDriver(amount.driver).toLowerCase()} scales it from place to place.`
          : help
      }
      unit={amount.driver && `× ${labelOfDriver(amount.driver).toLowerCase()}`}
      value={amount.value}
      defaultValue={parameter.default.value}
      onChange={(value) => change(node, name, { ...amount, value })}
    />
  );
}

function BranchFields({ branch: { source, steps } }: { readonly branch: Branch }): ReactElement {
  return (
    <>
      {['count', 'points'].map(
        (name) =>
          name in typeOf(source.kind).parameters && (
            <ParameterField
              key={name}
              node={source}
              name={name}
              onChange={(value) => change(source, name, value)}
            />
          ),
      )}
      <Strength node={source} name="length" label="Length" />
      <Strength node={source} name="variation" label="Unevenness" />
      {steps.map(({ node }) => {
        const remove = (): void =>
          changeGraph(`Delete “${nameOf(node)}”`, (graph) => removeNodes(graph, [node.id]));
        const action = (
          <IconButton className="row-remove" icon={X} label={`Remove ${nameOf(node)}`} onPress={remove} />
        );
        return <Strength key={node.id} node={node} name="amount" label={nameOf(node)} action={action} />;
      })}
    </>
  );
}

function AddStep({ graph, output }: { readonly graph: Graph; readonly output: GraphNode }): ReactElement {
  const last = graph.links.find(({ to }) => to === output.id);
  return (
    <Menu label="Add a step" trigger={<AddButton label="Add a step" />}>
      {STEPS.map((kind) => (
        <MenuItem
          key={kind}
          icon={NODE_ICONS[kind]}
          help={NODES[kind].help}
          onAction={() => addGraphNode(kind, output.position, last)}
        >
          {NODES[kind].label}
        </MenuItem>
      ))}
    </Menu>
  );
}

/** The common changes to strands. It shows the graph as a list, and edits the very same nodes. */
export default function CoatsPanel(): ReactElement {
  const graph = useGroom(graphOf);
  const channels = useGroom((groom) => groom.channels);
  const guides = useGroom((groom) => groom.guides);
  const { coats, branches } = useMemo(
    () => planStrands({ graph, channels, guides }),
    [graph, channels, guides],
  );
  const counts = useStrandCounts();
  return (
    <>
      {coats.map((name, coat) => {
        const output = graph.nodes.find((node) => node.kind === 'output' && nameOf(node) === name);
        const remove = output && coats.length > 1 && (
          <IconButton icon={X} label={`Remove ${name}`} onPress={() => removeCoat(output)} />
        );
        return (
          <Section key={name} title={name} folded={coat > 0 && coat < coats.length - 1} actions={remove}>
            {branches.map(
              (branch) => branch.coat === coat && <BranchFields key={branch.firstId} branch={branch} />,
            )}
            {output && <AddStep graph={graph} output={output} />}
          </Section>
        );
      })}
      <Section title="All coats">
        <Note>
          A coat is one set of strands, such as underfur.{' '}
          {counts && `This groom grows ${describeCounts(counts)}.`}
        </Note>
        <div className="button-pair">
          <Menu label="Add a coat" trigger={<Button icon={Plus}>Add a coat</Button>}>
            {idsOf(COAT_TEMPLATES).map((id) => (
              <MenuItem key={id} help={COAT_TEMPLATES[id].help} onAction={() => addGraphCoat(id)}>
                {COAT_TEMPLATES[id].label}
              </MenuItem>
            ))}
            <MenuItem help="Click the skin where each should grow." onAction={() => chooseTool('whisker')}>
              Whiskers, one by one
            </MenuItem>
          </Menu>
          <Button icon={Workflow} onPress={() => runCommand('show-graph')}>
            Show the graph
          </Button>
        </div>
      </Section>
    </>
  );
}
