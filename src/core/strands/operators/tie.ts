// A ponytail and a braid are one thing: hair is gathered through a ring, and then follows a line that falls from it.
import { clamp, mix, smoothstep } from '../../base/scalar';
import { toStage } from '../../base/stage-space';
import { normalize, ORIGIN, subtract, type Vec3 } from '../../base/vec3';
import { Vector, vectorOf } from '../../base/vector';
import { UP } from '../../base/up-axis';
import type { Driven } from '../driven';
import { along, distance, number, type DrivenValuesOf } from '../graph/node-type';
import { chanceOf, scatter, wave } from '../hair';
import type { Operation, Shaper } from '../recipe';
import { defineOperator, type Context } from './definition';

const RING = {
  amount: along('Amount', 'How firmly hair is gathered. Hair that cannot reach the ring stays loose.', 0, 1, {
    value: 1,
  }),
  center: { type: 'point', label: 'Ring', help: 'Where the hair is tied.', default: [0, 0, 0] },
  outward: {
    type: 'direction',
    label: 'Way out',
    help: 'The way that hair leaves the ring.',
    default: [0, 0, -1],
  },
  radius: distance('Radius', 'Of the ring.', 0.013),
  stiffness: number('Spring', 'How far the tail stands out before it falls.', 0, 1, 0.35),
  slack: number('Slack', 'How far hair on top goes its own way first, so that a parting shows.', 0, 1, 0.5),
  paired: {
    type: 'switch',
    label: 'Two rings',
    help: 'Each hair goes to the nearer, for bunches.',
    default: false,
  },
  twin: {
    type: 'point',
    label: 'Second ring',
    help: 'It faces as the mirror image of the first.',
    default: [0, 0, 0],
    shownIf: ['paired', true],
  },
} as const;

interface Tail {
  readonly [name: string]: Operation['values'][string];
  readonly amount: Driven;
  readonly center: Vec3;
  readonly twin: Vec3;
  readonly outward: Vec3;
  readonly down: Vec3;
  readonly radius: number;
  /** The distance in which the tail turns down. */
  readonly fall: number;
  readonly slack: number;
  readonly fullness: number;
  /** The length of one round of a braid's three locks, or 0 for a loose tail. */
  readonly period: number;
}

function compileTail(
  settings: DrivenValuesOf<typeof RING>,
  { before, up }: Context,
  fullness: number,
  period: number,
): Tail {
  const { space } = before.scalp;
  const radius = settings.radius / space.unit;
  return {
    amount: settings.amount,
    center: toStage(space, settings.center),
    twin: toStage(space, settings.paired ? settings.twin : settings.center),
    outward: normalize(settings.outward),
    down: subtract(ORIGIN, UP[up]),
    radius,
    fall: radius * mix(1, 9, settings.stiffness),
    slack: settings.slack,
    fullness,
    period: period * radius,
  };
}

const [wanted, way, spare] = [new Vector(), new Vector(), new Vector()];

function shapeTail(tail: Tail & Pick<Operation, 'seed' | 'ramp'>): Shaper {
  const { radius, fall, slack, fullness, period, seed, ramp } = tail;
  const [first, second, facing, down] = [tail.center, tail.twin, tail.outward, tail.down].map(vectorOf);
  // `middle` is where the line has come to, and `placed` where this hair has.
  const [middle, outward, side, placed] = Array.from({ length: 4 }, () => new Vector());
  // `u` and `v` are its place in the ring, and `x` and `y` in its lock. `past` is below 0 until it is through.
  const own = { amount: 0.5, u: 0.5, v: 0.5, x: 0.5, y: 0.5, phase: 0.5, past: 0.5, rise: 0.5, lead: 0.5 };

  /** Leaves in `wanted` the step to this hair's place, `ahead` further down the tail. */
  function aimAt(ahead: number): void {
    const past = own.past + ahead;
    const turned = (own.past + ahead / 2) / fall;
    way
      .copy(outward)
      .add(down, turned + 2 * turned * turned)
      .normalize(down);
    const girth =
      1 +
      fullness *
        2.4 *
        smoothstep(0, 8 * radius, past) *
        (1 - 0.6 * smoothstep(9 * radius, 30 * radius, past));
    const [plaited, turn] =
      period > 0 ? [smoothstep(0, 2.5 * radius, past), past / period + own.phase] : [0, 0];
    const u = mix(own.u * girth, own.x + wave(turn), plaited);
    const v = mix(own.v * girth, own.y + 0.55 * wave(2 * turn), plaited);
    wanted
      .copy(middle)
      .add(way, ahead)
      .add(side, u * radius)
      .add(spare.cross(side, way), v * radius)
      .subtract(placed);
  }

  return {
    start(hair) {
      const isSecond =
        spare.copy(hair.root).subtract(second).length() < wanted.copy(hair.root).subtract(first).length();
      middle.copy(isSecond ? second : first);
      outward.copy(facing);
      if (isSecond) outward.add(way.copy(second).subtract(first).setLength(1), -2 * facing.dot(way));
      side.cross(outward, down).normalize(hair.side);
      const gap = wanted.copy(hair.root).subtract(middle).length();
      own.amount = hair.length > 1.3 * gap ? hair.read(tail.amount) : 0;
      const onTop = smoothstep(0.15, 0.55, -hair.normal.dot(down));
      own.lead = slack * gap * onTop + 1e-9;
      own.rise = wanted.dot(down) < 0.4 * gap ? 0.45 : 0;
      // Hair keeps its order in the ring, so that little of it crosses on the head.
      const bits = hair.random(seed);
      scatter(way, bits);
      const [u, v] = [wanted.dot(side), wanted.dot(spare.cross(side, outward))];
      const squeeze = (0.8 * Math.min(1, gap / (9 * radius))) / (Math.hypot(u, v) + 1e-9);
      [own.u, own.v] = [u * squeeze + 0.25 * way.x, v * squeeze + 0.25 * way.y];
      const round = (0.62 * Math.sqrt(chanceOf(hair.random(seed + 1)))) / (Math.hypot(way.x, way.z) + 1e-6);
      [own.x, own.y] = [way.x * round, way.z * round];
      own.phase = ((hair.random(seed + 2) >>> 8) % 3) / 3;
      own.past = -1;
      return own.amount !== 0;
    },
    turn(hair) {
      if (own.past < 0) {
        wanted
          .copy(middle)
          .add(side, own.u * radius)
          .add(spare.cross(side, outward), own.v * radius)
          .subtract(hair.tip);
        const gap = wanted.length();
        // Unless it comes from below, it goes over the head or the ear, and never down the face.
        wanted.add(down, -own.rise * gap * smoothstep(3 * radius, 12 * radius, gap));
        hair.held = hair.point;
        if (gap < hair.step + 0.6 * radius) {
          own.past = 0;
          placed.copy(hair.tip).add(wanted, Math.min(1, hair.step / (gap + 1e-9)));
        }
      } else {
        aimAt(hair.step);
        const ahead = hair.step * clamp(hair.step / (wanted.length() + 1e-9), 0.4, 1.4);
        aimAt(ahead);
        middle.add(way, ahead);
        own.past += ahead;
        placed.add(wanted.normalize(way), hair.step);
      }
      const drawn = own.past < 0 ? smoothstep(0, own.lead, hair.reach) ** 2 : 1;
      const share = Math.min(1, own.amount * ramp[hair.point]) * drawn;
      hair.heading.scale(1 - share);
      hair.turn(wanted.normalize(outward), share);
    },
  };
}

export const tie = defineOperator({
  label: 'Tie',
  help: 'Gathers hair through a ring, and lets it hang: a ponytail, or bunches.',
  icon: 'M3 4c4 1 7 3 9 5M3 12c4 0 7-1 9-3M12 6v6M12 9c6-1 8 4 6 12M12 9c3 2 3 6 2 10',
  params: { ...RING, fullness: number('Fullness', 'How far the tail spreads.', 0, 1, 0.5) },
  glsl: 'Tie',
  compile: (settings, context) => compileTail(settings, context, settings.fullness, 0),
  cpu: shapeTail,
});

export const braid = defineOperator({
  label: 'Braid',
  help: 'Gathers hair through a ring, and plaits it in three locks. Put it after any Clump, and give the hair 60 points or more.',
  icon: 'M8 2c0 4 8 3 8 7s-8 3-8 7s4 3 4 6M16 2c0 4-8 3-8 7s8 3 8 7s-4 3-4 6',
  params: { ...RING, pitch: number('Pitch', 'The length of one round of the plait, in radii.', 4, 16, 7.5) },
  glsl: 'Tie',
  compile: (settings, context) => compileTail(settings, context, 0, settings.pitch),
  cpu: shapeTail,
});
