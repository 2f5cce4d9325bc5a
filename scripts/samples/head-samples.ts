import { writeGroom } from '../../src/io/groom/write-groom';
import { accessoryGlb } from './accessory-glb';
import { makeBrimmedHat, makeCap, makeCollar, makeHeadset } from './accessory-shapes';
import { makeLongHair, makeShortHair } from './head-grooms';
import { makeHead } from './head-mesh';
import { geometryOf, objText } from './obj-text';

/** The head, its hairstyles and the accessories, by file name. */
export async function makeHeadSamples(): Promise<Record<string, string | Uint8Array>> {
  const head = await makeHead();
  const geometry = geometryOf(head);
  return {
    'head.obj': objText(head),
    'short-hair.groom.json': writeGroom(makeShortHair(geometry)),
    'long-hair.groom.json': writeGroom(makeLongHair(geometry)),
    'cap.glb': await accessoryGlb('cap', makeCap()),
    'brimmed-hat.glb': await accessoryGlb('brimmed-hat', makeBrimmedHat()),
    'headset.glb': await accessoryGlb('headset', makeHeadset()),
    'collar.glb': await accessoryGlb('collar', makeCollar()),
  };
}
