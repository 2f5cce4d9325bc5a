// Poisson disc roots, with a gap that shrinks as the list grows. Stored grooms depend on these very roots.
import { hash } from '../../base/hash';
import { createRoots, type Roots } from '../curves/strands';
import { DartBoard } from './dart-board';
import { placeRoot, throwDart, type ScatterSurface } from './scatter';

/** The first n roots keep this many times √(area / n) apart. Darts jam at about 0.83. */
const POISSON_GAP = 0.64;
const MOST_DARTS = 40;

/** A list of Poisson roots. It keeps only which dart each root was, from which any run can be thrown again. */
export class PoissonList {
  private darts: Uint8Array = new Uint8Array(0);
  private count = 0;
  private board: DartBoard | undefined;
  /** The number of roots at which the board is full. */
  private boardEnd = 0;
  private readonly dart = createRoots(1);
  private readonly place = new Float32Array(3);
  /** For each dart of the root in hand, the squared distance to some root that is too near. */
  private readonly misses = new Float64Array(MOST_DARTS);

  constructor(
    private readonly surface: ScatterSurface,
    private readonly seed: number,
  ) {}

  /** The roots numbered from `first` up to `end`, in a list that will be read up to `last`. */
  run(first: number, end: number, last = end): Roots {
    while (this.count < end)
      this.addRoot(this.board && this.count < this.boardEnd ? this.board : this.widen(last));
    if (end >= last) this.board = undefined;
    const roots = createRoots(end - first, first);
    for (let root = first; root < end; root++)
      throwDart(this.surface, hash(root ^ this.seed) + this.darts[root], roots, root - first);
    return roots;
  }

  get known(): Uint8Array {
    return this.darts.subarray(0, this.count);
  }

  /** Takes what is `known` to the same list on another thread. */
  adopt(darts: Uint8Array): void {
    if (darts.length > this.count) [this.darts, this.count, this.board] = [darts, darts.length, undefined];
  }

  private get gap(): number {
    return POISSON_GAP * Math.sqrt(this.surface.area / (this.count + 1));
  }

  /** A finer board, for up to twice as many roots. */
  private widen(last: number): DartBoard {
    const { count, darts, board: before } = this;
    this.boardEnd = Math.min(last, count * 2 + 1);
    this.darts = new Uint8Array(this.boardEnd);
    this.darts.set(darts.subarray(0, count));
    this.board = new DartBoard(this.gap * 1.001, this.boardEnd, before);
    for (let root = 0; root < count && !before; root++) this.board.add(this.throw(root, darts[root]), 0);
    return this.board;
  }

  private throw(root: number, dart: number): Float32Array {
    throwDart(this.surface, hash(root ^ this.seed) + dart, this.dart, 0);
    placeRoot(this.surface, this.dart, 0, this.place);
    return this.place;
  }

  /** Takes the first dart that lies clear of the roots so far, or where none does, the clearest. */
  private addRoot(board: DartBoard): void {
    const { count: root, gap, misses } = this;
    let best = 0;
    for (; best < MOST_DARTS; best++) {
      board.measure(this.throw(root, best), gap * gap);
      if (board.least >= gap * gap) break;
      misses[best] = board.least;
    }
    if (best === MOST_DARTS) {
      for (let dart = 0, clearest = -1; dart < MOST_DARTS; dart++) {
        if (misses[dart] <= clearest) continue;
        board.measure(this.throw(root, dart), clearest);
        if (board.least > clearest) [best, clearest] = [dart, board.least];
      }
      this.throw(root, best);
    }
    board.add(this.place, 0);
    this.darts[this.count++] = best;
  }
}
