import { DataArrayTexture, LinearFilter, LinearMipmapNearestFilter, RepeatWrapping, RGFormat } from 'three';
import type { Look } from '../../core/document/look';
import { generateHairPatch, PATCH_LAYERS, PATCH_SIZE } from '../../core/shells/hair-patch';
import { generateLockPattern, LOCK_PATTERN_SIZE } from '../../core/shells/lock-pattern';
import { Owner } from '../owner';
import type { Uniforms } from '../shader-library';
import { dataTexture } from '../textures';

let last: (Pick<Look, 'seed' | 'guardHairs'> & Record<'hairs' | 'locks', Uint8Array>) | undefined;

/** The last are kept, so they can be made while a model is still being prepared, and serve the next model too. */
export function patternsOf(seed: number, guardHairs: number): Record<'hairs' | 'locks', Uint8Array> {
  if (last?.seed === seed && last.guardHairs === guardHairs) return last;
  const locks = last?.seed === seed ? last.locks : generateLockPattern(seed);
  last = { seed, guardHairs, locks, hairs: generateHairPatch(seed, guardHairs) };
  return last;
}

/** The patch of hairs and the pattern of locks, made again from the seed when the look asks for others. */
export class HairTextures extends Owner {
  readonly uniforms: Uniforms;
  private readonly hairs = this.own(new DataArrayTexture(null, PATCH_SIZE, PATCH_SIZE, PATCH_LAYERS));
  private readonly locks = this.own(dataTexture(new Uint8Array(0), LOCK_PATTERN_SIZE, LOCK_PATTERN_SIZE));
  private made: Pick<Look, 'seed' | 'guardHairs'> | undefined;

  constructor() {
    super();
    Object.assign(this.hairs, {
      format: RGFormat,
      generateMipmaps: true,
      minFilter: LinearMipmapNearestFilter,
      magFilter: LinearFilter,
      wrapS: RepeatWrapping,
      wrapT: RepeatWrapping,
    });
    this.locks.wrapS = this.locks.wrapT = RepeatWrapping;
    this.uniforms = { uHairs: { value: this.hairs }, uLocks: { value: this.locks } };
  }

  update({ seed, guardHairs }: Look): void {
    if (this.made?.seed !== seed) {
      this.locks.image.data = patternsOf(seed, guardHairs).locks;
      this.locks.needsUpdate = true;
    }
    if (this.made?.seed !== seed || this.made.guardHairs !== guardHairs) {
      this.hairs.image.data = patternsOf(seed, guardHairs).hairs;
      this.hairs.needsUpdate = true;
    }
    this.made = { seed, guardHairs };
  }
}
