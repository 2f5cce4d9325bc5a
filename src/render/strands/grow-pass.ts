import {
  Data3DTexture,
  DataUtils,
  HalfFloatType,
  LinearFilter,
  RedFormat,
  type RawShaderMaterial,
} from 'three';
import type { Body } from '../../core/strands/body';
import { STRAND_LIMITS } from '../../core/document/graph/limits';
import { taperOf, type Recipe } from '../../core/strands/recipe';
import type { Device } from '../device';
import { Owner } from '../owner';
import '../more-shaders';
import { createProgram, type Uniforms } from '../program';
import { dataTexture } from '../textures';
import { fuseOperators, listMaps, packValues } from './fuse';
import type { StrandSet } from './strand-set';

/** Four to a row: each operator's ramp, then the taper. */
const RAMP_ROWS = STRAND_LIMITS.operators / 4 + 1;
/** The root's width is read from the next point's, which must not be 0. */
const LEAST_TAPER = 1e-3;
const KEPT_PROGRAMS = 48;

function bodyTexture({ values, size }: Body): Data3DTexture {
  const halves = new Uint16Array(values.length);
  for (let i = 0; i < values.length; i++)
    halves[i] = DataUtils.toHalfFloat(Math.max(-1, Math.min(1, values[i])));
  const settings = {
    format: RedFormat,
    type: HalfFloatType,
    minFilter: LinearFilter,
    magFilter: LinearFilter,
  };
  return Object.assign(new Data3DTexture(halves, ...size), settings, { needsUpdate: true });
}

/** Runs a set's operators, fused into one shader, and writes its rest points. */
export class GrowPass extends Owner {
  private readonly ramps = this.own(
    dataTexture(new Float32Array(STRAND_LIMITS.points * RAMP_ROWS * 4), STRAND_LIMITS.points, RAMP_ROWS),
  );
  /** By their fused steps, least recently used first. */
  private readonly programs = new Map<string, RawShaderMaterial>();
  private readonly ready = new WeakSet<RawShaderMaterial>();
  private readonly uniforms: Uniforms = {};

  constructor(
    private readonly device: Device,
    body: Body,
  ) {
    super();
    if (device.wideTargets === 0) {
      throw new Error(
        'This graphics driver cannot draw into 32-bit textures, which Pelage needs to show strands. Exporting them still works.',
      );
    }
    const { origin, cell, size } = body;
    this.set({
      uBody: this.own(bodyTexture(body)),
      uBodyScale: size.map((nodes) => 1 / (cell * nodes)),
      uBodyShift: size.map((nodes, axis) => (0.5 - origin[axis] / cell) / nodes),
      uCell: cell,
      uSolid: body.solid,
      uRamps: this.ramps,
      uLastPoint: 0,
    });
  }

  /** `attractors` has a finished set for each Clump. A set that `attracts` holds lengths in place of widths. */
  run(set: StrandSet, attractors: readonly StrandSet[], attracts: boolean): void {
    const { recipe, points } = set;
    const taper = taperOf(recipe);
    taper[1] = Math.max(taper[1], LEAST_TAPER);
    set.uniforms.uReach.value = Math.max(set.size.length, 1e-9) * 1.001;
    set.uniforms.uWidths.value = [(recipe.width * taper[0]) / taper[1], recipe.width];
    this.describe(set, attractors, attracts, taper);
    const program = this.programFor(recipe);
    const segments = this.device.wideTargets * 2;
    for (let before = 0; before < points - 1; before += segments) {
      this.set({ uLastPoint: Math.min(before + segments, points - 1) });
      set.packed.draw(program, before / 2);
    }
    set.revision++;
  }

  /** Starts to compile whatever these need that is new. Undefined if they are all ready. */
  compile(recipes: readonly Recipe[]): Promise<void> | undefined {
    const fresh = recipes
      .map((recipe) => this.programFor(recipe))
      .filter((program) => !this.ready.has(program));
    if (fresh.length === 0) return undefined;
    return this.device.compile(fresh).then(() => fresh.forEach((program) => this.ready.add(program)));
  }

  override dispose(): void {
    super.dispose();
    this.programs.forEach((program) => program.dispose());
  }

  private set(values: Record<string, unknown>): void {
    for (const [name, value] of Object.entries(values)) (this.uniforms[name] ??= { value }).value = value;
  }

  private describe(
    set: StrandSet,
    attractors: readonly StrandSet[],
    attracts: boolean,
    taper: Float32Array,
  ): void {
    const { recipe } = set;
    const { operations } = recipe;
    const ramps = this.ramps.image.data as Float32Array;
    [...operations.map(({ ramp }) => ramp), taper].forEach((ramp, i) =>
      ramp.forEach(
        (share, point) => (ramps[((i >> 2) * STRAND_LIMITS.points + point) * 4 + (i & 3)] = share),
      ),
    );
    this.ramps.needsUpdate = true;
    const { uLayout, uRoots, uRootNormals, uReach } = set.uniforms;
    this.set({
      uLayout: uLayout.value,
      uRoots: set.curves ?? uRoots.value,
      uRootNormals: uRootNormals.value,
      uLinks: set.links,
      uMaps: listMaps(recipe).map((channel) => set.maps.mapOf(channel)),
      uAttractors: attractors.map((each) => each.rest.texture),
      uAttractorShifts: attractors.map(({ width }) => Math.log2(width)),
      uValues: packValues(recipe),
      uSeeds: [...operations.map(({ seed }) => seed), recipe.seed],
      uCutoff: set.cutoff,
      uPoints: recipe.points,
      uReach: uReach.value,
      uWidth: recipe.width,
      uAttracts: attracts,
      uLift: recipe.lift,
    });
  }

  private programFor(recipe: Recipe): RawShaderMaterial {
    const defines = { ...fuseOperators(recipe), PACKED: this.device.wideTargets * 2 };
    const key = JSON.stringify(defines);
    const program =
      this.programs.get(key) ?? createProgram('screen/cover', 'strands/grow', this.uniforms, { defines });
    this.programs.delete(key);
    this.programs.set(key, program);
    for (const [oldest, unused] of [...this.programs].slice(0, -KEPT_PROGRAMS)) {
      unused.dispose();
      this.programs.delete(oldest);
    }
    return program;
  }
}
