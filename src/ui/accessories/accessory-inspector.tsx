import { Copy, Eye, EyeOff, LocateFixed, Trash2 } from 'lucide-react';
import { createElement, useEffect, useState, type ReactElement } from 'react';
import {
  DEFAULT_SMASH,
  SMASH_RANGES,
  type Accessory,
  type SmashSettings,
} from '../../core/document/accessory';
import { describeLostJoint, hasLostJoint } from '../../core/document/lost-names';
import { fileBounds } from '../../core/document/placement';
import { scale, ORIGIN, type Vec3 } from '../../core/base/vec3';
import { formatCount } from '../../core/base/formats';
import { idsOf } from '../../core/document/tables';
import { editAccessory } from '../../state/accessory-actions';
import { seatOnModel } from '../../state/files/accessories';
import { useDocument } from '../../state/document';
import { longestFur } from '../../state/groom-actions';
import { useSmashCounts } from '../../state/smash';
import { GarmentSections } from '../cloth/garment-sections';
import { bindFields, type Bound } from '../controls/bind-fields';
import { Button, CommandButton } from '../controls/button';
import { NumberField } from '../controls/number-field';
import { Note } from '../controls/row';
import { Section } from '../controls/section';
import { Segmented } from '../controls/segmented';
import { Select } from '../controls/select';
import { TextField } from '../controls/text-field';
import { VectorField } from '../controls/vector-field';
import { RotationField, useMeshUnits } from '../inspector/fields';
import { useServices } from '../services';
import { useMesh } from '../use-document';
import { ROLE_ICONS } from './accessory-list';

interface Props {
  readonly accessory: Accessory;
}

const ROLES = [
  { id: 'rigid', label: 'Rigid', help: 'A hat, headset or collar. Hair is smashed under it.' },
  { id: 'garment', label: 'Cloth', help: 'A garment, which drapes over the fur and moves with the model.' },
] as const;

const SMASH_FIELDS: Record<keyof SmashSettings, { label: string; help: string }> = {
  falloff: {
    label: 'Falloff',
    help: 'How far from the accessory hair is still pressed, as a share of its size. At 0 only hair that would cross it moves.',
  },
  keepNear: {
    label: 'Spring back',
    help: 'At 1 hair springs back to its groom as soon as it is out. At 0 it keeps the way that it was laid.',
  },
  share: {
    label: 'Leaders',
    help: 'The share of the strands that are pressed one by one. The rest follow them. More is slower, and closer.',
  },
};

const SMALLEST_SCALE = 1e-6;
const [NO_JOINT, LOST_JOINT] = [-1, -2];

/** Says what is wrong with where it sits, each time that it comes to rest. */
function FitNote({ accessory }: Props): ReactElement | null {
  const { platform } = useServices();
  const mesh = useMesh();
  const maxLength = useDocument(() => longestFur());
  const isDragged = useDocument(({ gesture }) => gesture !== null);
  const [message, setMessage] = useState<string>();
  useEffect(() => {
    if (isDragged) return;
    const checking = new AbortController();
    platform.run('checkFit', [mesh, accessory, maxLength], { signal: checking.signal }).then(
      (problem) => setMessage(problem?.message),
      () => checking.signal.aborted || setMessage(undefined),
    );
    return () => checking.abort();
  }, [platform, mesh, accessory, maxLength, isDragged]);
  return message ? <Note tone="warning">{message}</Note> : null;
}

function PlaceSection({ accessory }: Props): ReactElement {
  const { place } = useMeshUnits();
  const { platform } = useServices();
  const mesh = useMesh();
  const joints = mesh.rig?.joints ?? [];
  const isLost = hasLostJoint(mesh)(accessory);
  const usual = { center: fileBounds(accessory.mesh).center, rotation: ORIGIN, scale: [1, 1, 1] } as const;
  const field = (verb: string, key: keyof typeof usual): Bound<Vec3> =>
    bindFields(accessory, (change) => editAccessory(verb, accessory, change), usual)(key);
  const size = Math.cbrt(accessory.scale[0] * accessory.scale[1] * accessory.scale[2]);
  const scaling = { min: SMALLEST_SCALE, step: 10 ** Math.round(Math.log10(size / 300)) };
  return (
    <Section title="Place">
      <VectorField label="Position" {...place} {...field('Move', 'center')} />
      <RotationField label="Rotation" {...field('Turn', 'rotation')} />
      <VectorField {...scaling} label="Scale" {...field('Resize', 'scale')} />
      <NumberField
        {...scaling}
        label="Size"
        help="Scales it evenly."
        value={size}
        onChange={(wanted) =>
          editAccessory('Resize', accessory, { scale: scale(accessory.scale, wanted / size) })
        }
      />
      {accessory.role === 'rigid' && (joints.length > 0 || accessory.joint !== undefined) && (
        <Select
          label="Rides"
          help="The joint that carries it when the model moves."
          value={isLost ? LOST_JOINT : joints.findIndex(({ name }) => name === accessory.joint)}
          options={[
            { id: NO_JOINT, label: 'No joint' },
            ...(isLost ? [{ id: LOST_JOINT, label: `Missing: ${accessory.joint}` }] : []),
            ...joints.map(({ name }, id) => ({ id, label: name })),
          ]}
          onChange={(id) =>
            id !== LOST_JOINT && editAccessory('Attach', accessory, { joint: joints[id]?.name })
          }
        />
      )}
      {accessory.role === 'rigid' && isLost && (
        <Note tone="warning">{describeLostJoint(accessory, mesh)} Choose another joint, or none.</Note>
      )}
      {accessory.role === 'rigid' && <FitNote accessory={accessory} />}
      <Button icon={LocateFixed} onPress={() => void seatOnModel(platform, accessory)}>
        Place on the model
      </Button>
    </Section>
  );
}

function SmashSection({ accessory }: Props): ReactElement {
  const counts = useSmashCounts((state) => state.counts);
  const set = (change: Partial<SmashSettings>): void =>
    editAccessory('Change the smash of', accessory, { smash: { ...accessory.smash, ...change } });
  const field = bindFields(accessory.smash, set, DEFAULT_SMASH);
  return (
    <Section title="Hair under it">
      {idsOf(SMASH_FIELDS).map((key) => {
        const [min, max] = SMASH_RANGES[key];
        return <NumberField key={key} {...SMASH_FIELDS[key]} min={min} max={max} {...field(key)} />;
      })}
      {counts ? (
        <Note tone={counts.removed > 0 ? 'warning' : undefined}>
          {formatCount(counts.smashed)} strands follow {formatCount(counts.leaders)} leaders.
          {counts.removed > 0 && ` ${formatCount(counts.removed)} have no room and are removed.`}
        </Note>
      ) : (
        <Note>These shape strands and tubes. Shells are pressed by the accessory&apos;s distance alone.</Note>
      )}
    </Section>
  );
}

export default function AccessoryInspector({ accessory }: Props): ReactElement {
  const { name, role, enabled, outfit } = accessory;
  return (
    <>
      <div className="inspector-header">
        {createElement(ROLE_ICONS[role], { 'aria-hidden': true })}
        <TextField
          bare
          label="Name"
          value={name}
          onChange={(typed) => editAccessory('Rename', accessory, { name: typed })}
        />
        <CommandButton command="mute" icon={enabled ? Eye : EyeOff} label={enabled ? 'Take off' : 'Put on'} />
        <CommandButton command="duplicate" icon={Copy} />
        <CommandButton command="delete" icon={Trash2} />
      </div>
      <Section title="Accessory">
        <Segmented
          label="Kind"
          value={role}
          options={ROLES}
          onChange={(chosen) => editAccessory('Change the kind of', accessory, { role: chosen })}
        />
        <TextField
          label="Outfit"
          help="Accessories with the same outfit share one length mask in exports."
          value={outfit ?? name}
          onChange={(typed) =>
            editAccessory('Change the outfit of', accessory, { outfit: typed === name ? undefined : typed })
          }
        />
      </Section>
      {role === 'garment' && <GarmentSections accessory={accessory} />}
      <PlaceSection accessory={accessory} />
      {role === 'rigid' && <SmashSection accessory={accessory} />}
    </>
  );
}
