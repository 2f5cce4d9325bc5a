import { UP, type UpAxis } from '../../base/up-axis';
import type { Anatomy } from '../../document/anatomy';
import { DEFAULT_VALUES } from '../../document/attributes';
import { createFill } from '../../document/create';
import { hasOwnGraph, NEW_GRAPH } from '../../document/graph/default-graph';
import type { Groom, Volume } from '../../document/groom';
import { DEFAULT_LOOK } from '../../document/look';
import { alongSurface, mapAxes, nearestAxis, scale, subtract, type Vec3 } from '../../base/vec3';
import { AXES } from '../../document/tables';
import type { Mesh } from '../../geometry/mesh/mesh';
import { addCoat } from '../../strands/graph/build-graph';
import { partsCalled } from '../anatomy/clues';
import { layCoat, layWhiskers, longestOn } from './lay-coat';
import { PELTS, type Pelt } from './pelts';
import { presetOf, PRESETS, type Marking, type Preset, type PresetId } from './presets';
import { layerMadeBy, removeGenerated, replaceGenerated } from '../generated';
import { createEverywhere } from '../markings';
import { AXIS_ROTATIONS, guessStance, type Stance } from '../stance';
import { backAndDown, PALE, tidy } from './starter-groom';

function mark({ on, fill, ...settings }: Marking, stance: Stance): Volume {
  const { center, diagonal } = stance.bounds;
  const up = UP[stance.up];
  const rotation = AXIS_ROTATIONS[stance.body];
  return createEverywhere(stance, {
    ...settings,
    ...(on && {
      facing: on === 'back' ? { direction: up, angle: 38 } : { direction: scale(up, -1), angle: 58 },
    }),
    ...(fill && {
      fill: { ...createFill(fill.pattern, 1, fill), size: tidy(fill.size * diagonal), center, rotation },
    }),
  });
}

export const NO_BODY =
  'No head or legs were found on this model, so it has even fur. If it lies on its side, correct its up axis first.';

export const peltOf = (id: PresetId): Pelt | undefined => (PELTS as Partial<Record<PresetId, Pelt>>)[id];

/** A body says better than a box which way a model faces. */
function stanceWith({ landmarks: { head, nose, hips, chest } }: Anatomy, guessed: Stance): Stance {
  const strongest = (way: Vec3): Vec3 => {
    const axis = nearestAxis(way);
    return mapAxes((k) => (k === axis ? Math.sign(way[k]) : 0));
  };
  const spine = subtract((chest ?? head).center, (hips ?? nose).center);
  const facing = alongSurface(subtract(nose.center, (hips ?? head).center), UP[guessed.up]);
  return { ...guessed, forward: strongest(facing), body: AXES[nearestAxis(spine)] };
}

/** A graph that is still the first one gets underfur beneath its guard hair. */
function withUnderfur(groom: Groom): Groom {
  if (hasOwnGraph(groom)) return groom;
  return { ...groom, graph: addCoat(groom.graph ?? NEW_GRAPH, 'undercoat').graph };
}

/**
 * Sets the base, the look and the markings, sized to the mesh. With an `anatomy`, each region of the body gets its own
 * coat. The artist's own volumes stay, on top of them.
 */
export function applyPreset(groom: Groom, id: PresetId, mesh: Mesh, up: UpAxis, anatomy?: Anatomy): Groom {
  const preset: Preset = PRESETS[id];
  const pelt = anatomy && peltOf(id);
  const stance = pelt ? stanceWith(anatomy, guessStance(mesh, up)) : guessStance(mesh, up);
  // Ready-made markings would hide the new preset.
  const plain = removeGenerated(removeGenerated(groom, 'marking'), 'whiskers');
  const layer = layerMadeBy(plain, 'preset')?.name;
  const place = Math.max(0, layer ? plain.volumes.findIndex((volume) => volume.layer === layer) : 0);
  const markings = preset.markings.filter(({ on }) => !pelt || !on).map((marking) => mark(marking, stance));
  const parts = partsCalled(mesh, 'hairless');
  const hairless = createEverywhere(stance, {
    name: 'Eyes, teeth and claws',
    parts,
    values: { length: 0, density: 0, gloss: 0.8 },
  });
  const volumes = [
    ...(pelt ? layCoat(anatomy, pelt, markings) : markings),
    ...(pelt && parts.length > 0 ? [hairless] : []),
  ];
  const coated = replaceGenerated(
    plain,
    { name: 'Pelt', madeBy: 'preset', variant: id },
    volumes,
    () => place,
  );
  const whiskers = pelt ? layWhiskers(anatomy, pelt) : [];
  const whole =
    whiskers.length > 0
      ? replaceGenerated(
          coated,
          { name: 'Whiskers', madeBy: 'whiskers' },
          whiskers,
          () => place + volumes.length,
        )
      : coated;
  const laid: Groom = {
    ...whole,
    ...(anatomy && { anatomy }),
    maxLength: tidy(pelt ? longestOn(anatomy, pelt) : (stance.bounds.diagonal || 1) * preset.reach),
    base: {
      ...DEFAULT_VALUES,
      direction: backAndDown(stance),
      ...preset.base,
      ...(pelt && { length: tidy(pelt.flank / pelt.longest) }),
    },
    // The preset's colours would be muddied by the model's own, which bare skin still shows.
    look: { ...DEFAULT_LOOK, modelColor: 0, modelSkin: 1, ...preset.look },
  };
  return preset.look.bands?.some(({ hair }) => hair === 'under') ? withUnderfur(laid) : laid;
}

function withoutColors(volume: Volume): Volume {
  const { rootColor: _root, tipColor: _tip, dye: _dye, ...values } = volume.values;
  return { ...volume, values };
}

/** The preset's lengths and lie, in the colours of the model's own texture. */
export function inModelColors(groom: Groom): Groom {
  const { bands: _, ...look } = groom.look;
  const volumes = groom.volumes
    // The texture may have a face that was not found, and must not get a second.
    .filter(({ madeBy, values }) => madeBy !== 'preset' || !values.skinDye)
    .map((volume) => (volume.madeBy === 'preset' ? withoutColors(volume) : volume))
    .filter(({ madeBy, values, flow }) => madeBy !== 'preset' || flow || Object.keys(values).length > 0);
  return { ...groom, volumes, base: { ...groom.base, ...PALE }, look: { ...look, modelColor: 1 } };
}

const textOf = (volume: Volume): string => JSON.stringify(Object.entries(volume).sort());

/** Moves the preset's volumes to follow the landmarks. Those that the artist has changed, muted or deleted stay so. */
export function followAnatomy(groom: Groom, anatomy: Anatomy): Groom {
  const id = presetOf(groom);
  const pelt = id && peltOf(id);
  const laid = pelt ? [...layCoat(anatomy, pelt, []), ...layWhiskers(anatomy, pelt)] : [];
  const byName = new Map(laid.map((volume) => [volume.name, volume]));
  const volumes = groom.volumes.map((volume) => {
    const { id: own, name, enabled, layer, madeBy } = volume;
    const moved = (madeBy === 'preset' || madeBy === 'whiskers') && byName.get(name);
    const next = moved && {
      ...((volume.values.rootColor ?? volume.values.tipColor) ? moved : withoutColors(moved)),
      id: own,
      enabled,
      layer,
      madeBy,
    };
    // One that has not moved is kept, so that its part of the maps is not baked again.
    return next && textOf(next) !== textOf(volume) ? next : volume;
  });
  return { ...groom, anatomy, volumes };
}
