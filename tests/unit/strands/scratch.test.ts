import { expect, it } from 'vitest';
import { Scratch } from '../../../src/core/base/scratch';

it('lends arrays that start at zero and do not overlap, from the same memory each time', () => {
  const scratch = new Scratch();
  const borrow = () => {
    scratch.reset();
    const arrays = [Uint8Array, Float64Array, Float32Array].map((type) => scratch.allocate(type, 3));
    expect(arrays.flatMap((array) => [...array])).toEqual(Array(9).fill(0));
    arrays.forEach((array, i) => array.fill(i + 1));
    expect(arrays.flatMap((array) => [...array])).toEqual([1, 1, 1, 2, 2, 2, 3, 3, 3]);
    return arrays[0].buffer;
  };
  borrow();
  expect(borrow()).toBe(borrow());
});
