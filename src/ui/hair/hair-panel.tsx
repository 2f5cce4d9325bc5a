import { ArrowDownToLine, FileUp, Spline } from 'lucide-react';
import type { ReactElement } from 'react';
import { countOf } from '../../core/base/formats';
import { graphOf } from '../../core/document/graph/default-graph';
import type { GraphNode } from '../../core/document/graph/graph';
import type { Groom } from '../../core/document/groom';
import { nodesOfKind, removeKinds, setOnAll } from '../../core/edit/hair/edit-hair-graph';
import { editGraph } from '../../core/strands/graph/edit-groom-graph';
import { changeGroom } from '../../state/change';
import { runCommand } from '../../state/commands';
import { settleHair, thawHair, turnIntoGuides } from '../../state/hair-actions';
import { useTools } from '../../state/tools';
import { useView } from '../../state/view';
import { bindFields } from '../controls/bind-fields';
import { Button } from '../controls/button';
import { ColorField } from '../controls/color-field';
import { NumberField } from '../controls/number-field';
import { Note } from '../controls/row';
import { Section } from '../controls/section';
import { Switch } from '../controls/switch';
import { ParameterField } from '../graph/parameter-field';
import { SHARE } from '../inspector/fields';
import { useServices } from '../services';
import { useGroom } from '../use-document';
import { HairstyleGallery } from './hairstyle-gallery';

/** Some parameters of the first node of a kind. A change reaches them all, so that every coat keeps in step. */
function NodeFields({
  nodes,
  names,
}: {
  readonly nodes: readonly GraphNode[];
  readonly names: readonly string[];
}): ReactElement[] {
  return nodes
    .slice(0, 1)
    .flatMap((node) =>
      names.map((name) => (
        <ParameterField
          key={name}
          node={node}
          name={name}
          onChange={(value) =>
            changeGroom('Change the hair', (groom) =>
              editGraph(groom, (graph) => setOnAll(graph, nodes, { [name]: value })),
            )
          }
        />
      )),
    );
}

function GuidesSection({ groom }: { readonly groom: Groom }): ReactElement {
  const { guides = [], partings, base, look } = groom;
  const selected = useTools(({ selectedGuides }) => selectedGuides);
  const showGuides = useView((view) => view.showGuides);
  const chosen = guides.filter(({ root }) => selected.has(root)).length;
  const field = bindFields(base, (change) =>
    changeGroom('Change the hair', (old) => ({ ...old, base: { ...old.base, ...change } })),
  );
  const setSize = (hairSize: number): void =>
    changeGroom('Change the hair', (old) => ({ ...old, look: { ...old.look, hairSize } }));
  return (
    <Section title="This hair">
      <NodeFields nodes={nodesOfKind(graphOf(groom), 'guides')} names={['count', 'locks']} />
      <NumberField
        {...SHARE}
        label="Thickness"
        help="Of single hairs."
        value={look.hairSize}
        onChange={setSize}
      />
      <NumberField {...SHARE} label="Clumping" {...field('clumping')} />
      <NumberField {...SHARE} label="Frizz" {...field('scraggle')} />
      <NumberField {...SHARE} label="Curl" {...field('curl')} />
      <ColorField label="Root colour" {...field('rootColor')} />
      <ColorField label="Tip colour" {...field('tipColor')} />
      {guides.some(({ colors }) => colors) && (
        <NumberField
          {...SHARE}
          label="Dye"
          help="How far these colours cover those that the hair came with."
          value={base.dye ?? 0}
          onChange={field('dye').onChange}
        />
      )}
      <Switch
        label={`Show ${countOf(guides.length, 'guide')}`}
        value={showGuides}
        onChange={(on) => useView.setState({ showGuides: on })}
      />
      <div className="button-pair">
        <Button icon={ArrowDownToLine} onPress={settleHair}>
          {chosen > 0 ? 'Settle the selected' : 'Settle it all'}
        </Button>
        {chosen > 0 && (
          <Button onPress={() => useTools.setState({ selectedGuides: new Set() })}>Deselect {chosen}</Button>
        )}
        {guides.some(({ frozen }) => frozen) && <Button onPress={thawHair}>Thaw it all</Button>}
        {partings && (
          <Button onPress={() => changeGroom('Remove the partings', ({ partings: _, ...rest }) => rest)}>
            Remove the parting
          </Button>
        )}
      </div>
    </Section>
  );
}

const TIE_FIELDS = {
  tie: ['radius', 'stiffness', 'slack', 'fullness'],
  braid: ['radius', 'stiffness', 'slack', 'pitch'],
  coil: ['size', 'switches'],
};
const UNDOING = {
  tie: ['Tie', 'Untie'],
  braid: ['Braid', 'Undo the braid'],
  coil: ['Coils', 'Remove the coils'],
};

export default function HairPanel(): ReactElement {
  const { platform } = useServices();
  const groom = useGroom((own) => own);
  return (
    <>
      <Section title="Hairstyles">
        <HairstyleGallery />
        <div className="button-pair">
          <Button icon={FileUp} onPress={() => runCommand('import-hair')}>
            Import…
          </Button>
          {!groom.guides && (
            <Button icon={Spline} onPress={() => void turnIntoGuides(platform.run)}>
              Turn into guides
            </Button>
          )}
        </div>
        {!groom.guides && (
          <Note>
            The tools here shape guides. Choose a style, import curves, turn this groom’s fur into guides, or
            plant your own.
          </Note>
        )}
      </Section>
      {groom.guides && <GuidesSection groom={groom} />}
      {(['tie', 'braid', 'coil'] as const).map((kind) => {
        const [nodes, [title, undoing]] = [nodesOfKind(graphOf(groom), kind), UNDOING[kind]];
        return (
          nodes.length > 0 && (
            <Section key={kind} title={title}>
              <NodeFields nodes={nodes} names={TIE_FIELDS[kind]} />
              <Button
                onPress={() =>
                  changeGroom(undoing, (old) => editGraph(old, (graph) => removeKinds(graph, kind)))
                }
              >
                {undoing}
              </Button>
            </Section>
          )
        );
      })}
    </>
  );
}
