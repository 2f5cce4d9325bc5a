import { distanceTo, findClosest } from '../../geometry/query/closest';
import { createHit } from '../../geometry/query/bvh';
import { findCrossing, segmentDistance } from '../../geometry/query/segment';
import { clamp, smoothstep } from '../../base/scalar';
import { curveLength } from '../../geometry/curves/strands';
import { Vector } from '../../base/vector';
import { clearanceLevel, clearanceOf, SHEAR_STEPS, stepExponent, type LeaderCurves } from './leaders';
import { obstacleAt, type Obstacle, type Obstacles } from './obstacles';

/** The share of the gap between skin and accessory that leaders fill. Their hairs need the rest. */
const FILL = 0.6;
/** Shares of the gap to which a segment that still collides is pushed, one after another. */
const PUSHES = [FILL, 0.4, 0.2];
/** Distances to the accessories are found to within this factor. */
const SLACK = 1.06;
/** When the scalp is no way out: turns of a segment as pitch and heading, in radians, the mildest first. */
const DETOURS = [0, -1, 1, -2, 2, -4, 4, -7, 7, 10]
  .flatMap((pitch) =>
    [0, 1, -1, 2, -2, 3, -3, 4, -4, 6, -6, 8].map((turn) => [pitch * 0.14, (turn * Math.PI) / 8]),
  )
  .sort((a, b) => Math.hypot(a[0], a[1]) - Math.hypot(b[0], b[1]));

/** Rounds toward zero, to a whole number of steps. Adding zero turns -0, which no file holds, into 0. */
const shearOf = (steps: number): number => Math.trunc(steps) / SHEAR_STEPS + 0;

/** A height that stays under a ceiling, and is left alone in the lower half of the room. */
const underCeiling = (height: number, ceiling: number): number =>
  height <= ceiling / 2 ? height : ceiling - (ceiling * ceiling) / (4 * height);

/**
 * Smashes leaders, segment by segment from the root, so that every segment keeps its length. The room over a
 * place on the skin is its distance to the nearest accessory: that is the gap under a hat, it opens smoothly
 * past the brim, and it needs no inside or outside.
 */
export class CurveSmasher {
  /** The ends of the segment in hand, and the end as it was groomed. */
  private readonly start = new Vector();
  private readonly end = new Vector();
  private readonly groomed = new Vector();
  /** The last segment's direction, and how far that is from its groomed one. */
  private readonly heading = new Vector();
  private readonly bend = new Vector();
  private readonly direction = new Vector();
  /** Away from the skin under `end`. */
  private readonly up = new Vector();
  private readonly forward = new Vector();
  private readonly side = new Vector();
  private readonly spare = new Vector();
  private readonly offSkin = new Vector();
  private readonly foot = createHit();
  private readonly roof = createHit();
  private readonly nearest = createHit();
  private readonly probe = createHit();
  private obstacle: Obstacle;
  private length = 0.5;
  private step = 0.5;
  private height = 0.5;
  private room = 0.5;
  private farthest = 0.5;
  /** The collider distances of `start`, of `end` and of the segment. */
  private startGap = 0.5;
  private endGap = 0.5;
  private gap = 0.5;

  constructor(private readonly obstacles: Obstacles) {
    this.obstacle = obstacles.each[0];
  }

  /**
   * Fills in a leader from its curve `before`. `normals[normalAt]` is the skin's at its root, and `tiedAt` the point at
   * which a tie holds it. False if it has no room.
   */
  smash(
    curves: LeaderCurves,
    leader: number,
    normals: Float32Array,
    normalAt: number,
    pressure: number,
    tiedAt = 0,
  ): boolean {
    const { points, before, after, clearance, shear } = curves;
    const { start, end, groomed, direction, bend, up, spare } = this;
    const first = leader * points;
    const whole = curveLength(before, first * 3, points);
    const step = (this.step = 2 ** stepExponent(whole, points));
    this.farthest = whole * 2 + this.obstacles.leastGap * 4;
    start.load(before, first * 3).store(after, first * 3);
    this.heading.copy(up.load(normals, normalAt));
    bend.set(0, 0, 0);
    this.startGap = this.gapAt(start);
    if (this.startGap < this.obstacles.leastGap * 1.5) return false;
    clearance[first] = Infinity;

    let moved = false;
    for (let point = first + 1; point < first + points; point++) {
      groomed.load(before, point * 3);
      const length = (this.length = direction.span(before, point * 3 - 3, point * 3).length());
      direction.setLength(1);
      const astray = spare
        .load(before, point * 3 - 3)
        .subtract(start)
        .length();
      if (moved && tiedAt > 0) this.returnToTie();
      else if (moved) this.carryOn(whole);
      else end.copy(groomed);

      this.measureRoom();
      const natural = this.height;
      // A tail only gives way to what it would touch.
      if (length > 0 && !(tiedAt > 0 && point - first >= tiedAt)) this.press(pressure, moved);
      const margin = Math.min(0.35 * this.room, 0.8 * this.startGap, 0.5 * length) * pressure;
      if (!this.isClear(margin) && !this.findWayOut(margin)) return false;
      const shift = spare.copy(end).subtract(groomed).length();
      moved ||= shift > 0;

      end.store(after, point * 3);
      clearance[point] = clearanceOf(clearanceLevel(this.gap, step), step);
      clearance[point - 1] = Math.min(clearance[point - 1], clearance[point]);
      const height = Math.max(
        0,
        spare.set(end.x - this.foot.x, end.y - this.foot.y, end.z - this.foot.z).dot(up),
      );
      const swing = Math.min(Math.max(astray, shift), length) / 2;
      const kept = moved
        ? (Math.min(1, height / Math.abs(natural)) * height ** 2) / (height ** 2 + swing ** 2) || 0
        : 1;
      spare.copy(up, Math.sqrt(1 - kept) * SHEAR_STEPS);
      spare.set(shearOf(spare.x), shearOf(spare.y), shearOf(spare.z)).store(shear, point * 3);

      bend.copy(this.heading.copy(end).subtract(start).setLength(1)).subtract(direction);
      start.copy(end);
      this.startGap = this.endGap;
    }
    shear.fill(0, first * 3, first * 3 + 3);
    return true;
  }

  /** Never more than the true distance. */
  private gapAt({ x, y, z }: Vector): number {
    const { farthest, nearest } = this;
    return findClosest(this.obstacles.bvh, x, y, z, farthest, nearest, SLACK)
      ? nearest.distance / SLACK
      : farthest;
  }

  /** Aims a segment that follows a bent one. `spare` holds the way back to where its start was groomed. */
  private carryOn(whole: number): void {
    const { start, end, direction, bend, spare, length } = this;
    // Hair that sprang back while it was still pressed would fold under the accessory again.
    const keepNear = this.obstacle.keepNear * (1 - smoothstep(0.15, 0.5, this.height / this.ceiling()));
    const recovery = 1 - Math.exp((-(2 + 16 * keepNear) * length) / whole);
    spare.add(direction, -spare.dot(direction));
    // While the accessory is nearer than the groom, the way back is shut, and hair that tried it would coil.
    const open = Math.min(1, this.startGap ** 2 / spare.dot(spare));
    spare.scale((open * keepNear * recovery) / Math.max(length, whole / 5));
    spare.setLength(Math.min(spare.length(), 0.6));
    end
      .copy(direction)
      .add(bend, 1 - recovery)
      .add(spare)
      .setLength(length)
      .add(start);
  }

  /** The same for tied hair, which is taut: it makes for its groomed path, a little way ahead. */
  private returnToTie(): void {
    const { start, end, direction, spare, length } = this;
    spare.flatten(direction).scale(0.5 / length);
    end
      .copy(direction)
      .add(spare.setLength(Math.min(spare.length(), 0.6)))
      .setLength(length)
      .add(start);
  }

  /** Finds the skin under `end`, the height over it, and the room there. */
  private measureRoom(): void {
    const { start, end, foot, roof, up, spare, obstacles } = this;
    findClosest(obstacles.skin, end.x, end.y, end.z, Infinity, foot);
    this.height = foot.distance;
    if (foot.distance > this.step / 16) {
      spare.set(end.x - foot.x, end.y - foot.y, end.z - foot.z).scale(1 / foot.distance);
      const sunk = foot.distance <= this.length && spare.dot(up) < 0.3 && this.entersSkin(start, end);
      if (sunk || (foot.distance < this.length && spare.dot(up) < -0.9)) this.height = -foot.distance;
      up.copy(spare, Math.sign(this.height));
    }
    const covered = findClosest(obstacles.bvh, foot.x, foot.y, foot.z, this.farthest, roof, SLACK);
    this.room = covered ? roof.distance : this.farthest;
    if (covered) this.obstacle = obstacleAt(obstacles, roof.triangle);
  }

  private entersSkin(a: Vector, b: Vector): boolean {
    // From a little way along, because a root lies in the skin.
    this.offSkin.set(a.x + (b.x - a.x) / 20, a.y + (b.y - a.y) / 20, a.z + (b.z - a.z) / 20);
    return findCrossing(this.obstacles.skin, this.offSkin, b, this.probe);
  }

  /** How high hair may stand over the skin that was last measured. It lifts away over the falloff. */
  private ceiling(): number {
    return FILL * this.room * (1 + (this.room / (this.obstacle.falloff || 1e-30)) ** 2) || 1e-30;
  }

  /** Lays the segment under the ceiling, and keeps a moved one off the skin. */
  private press(pressure: number, moved: boolean): void {
    const { room, height, length } = this;
    let wanted = height + (underCeiling(height, this.ceiling()) - height) * pressure;
    if (moved) wanted = Math.max(wanted, Math.min(0.3 * room, 0.15 * length));
    if (wanted !== height) this.moveToHeight(wanted);
  }

  /** Swings `end` about `start` until it is that high over the skin. */
  private moveToHeight(wanted: number): void {
    const { start, end, up, length } = this;
    for (let round = 0; round < 3; round++) {
      const [change, room] = [wanted - this.height, this.room];
      const rise = clamp(this.findForward(Math.abs(change) / length) + change, -0.95 * length, length);
      end
        .copy(start)
        .add(up, rise)
        .add(this.forward, Math.sqrt(length ** 2 - rise ** 2));
      this.height = wanted;
      if (Math.abs(change) < 0.2 * Math.min(length, room)) return;
      // It has swung over other skin, which may have less room.
      this.measureRoom();
      wanted *= Math.min(1, this.room / room || 0);
    }
  }

  /** Sets the way along the skin that the segment leans, and returns its rise. An upright one takes its cue from `urge`. */
  private findForward(urge: number): number {
    const { start, end, up, forward, side } = this;
    const rise = forward.copy(end).subtract(start).dot(up);
    const { middle } = this.obstacle;
    side
      .set(start.x - middle[0], start.y - middle[1], start.z - middle[2])
      .flatten(up)
      .setLength(0.2)
      .add(this.heading);
    forward.add(side, Math.min(urge, 1) * this.length * 0.5).flatten(up);
    if (forward.dot(forward) < (this.length * 1e-6) ** 2)
      forward.cross(forward.set(up.y + 0.1, up.z + 0.2, -up.x), up);
    forward.setLength(1);
    return rise;
  }

  /** Rounds `end` to the leader's steps, and measures whether the segment keeps `margin` from the accessories. */
  private isClear(margin: number): boolean {
    const { start, end, groomed, spare, step, length } = this;
    const { bvh, leastGap } = this.obstacles;
    end.subtract(groomed).scale(1 / step);
    end.set(Math.round(end.x), Math.round(end.y), Math.round(end.z)).scale(step).add(groomed);
    end.set(Math.fround(end.x), Math.fround(end.y), Math.fround(end.z));
    const least = Math.max(margin, leastGap);
    this.endGap = this.gapAt(end);
    this.gap = Math.min(this.startGap, this.endGap);
    if (this.gap < least) return false;
    // No point is nearer than this to a segment that is no nearer than `gap` to its ends.
    if (this.gap > length)
      this.gap = Math.sqrt(this.gap ** 2 - spare.copy(start).subtract(end).dot(spare) / 4);
    else this.gap = segmentDistance(bvh, start, end, this.gap);
    return this.gap >= least;
  }

  /** Pushes a colliding segment toward the scalp, and turns it aside if the accessory comes down to the skin. */
  private findWayOut(margin: number): boolean {
    const { start, end, up, forward, side, length, obstacles } = this;
    if (length === 0) return false;
    const aimed = new Vector().copy(end);
    for (const share of PUSHES) {
      if (this.height <= share * this.room) continue;
      this.moveToHeight(share * this.room);
      if (this.isClear(Math.min(margin, 0.35 * this.room)) && !this.entersSkin(start, end)) return true;
    }
    end.copy(aimed);
    this.measureRoom();
    const slope = Math.asin(clamp(this.findForward(0.2) / length, -1, 1));
    side.cross(up, forward);
    for (const least of [margin, margin / 4, 0]) {
      for (const [pitch, turn] of DETOURS) {
        const level = Math.cos(slope + pitch) * length;
        end.copy(start).add(up, Math.sin(slope + pitch) * length);
        end.add(forward, Math.cos(turn) * level).add(side, Math.sin(turn) * level);
        if (distanceTo(obstacles.bvh, end.x, end.y, end.z, least) < least) continue;
        if (!this.entersSkin(start, end) && this.isClear(least)) return true;
      }
    }
    return false;
  }
}
