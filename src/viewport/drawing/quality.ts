export interface Level {
  readonly resolution: number;
  readonly layers: number;
  readonly detail: boolean;
}

/** Each step costs about half as much again as the one before. */
export const LEVELS: readonly Level[] = [
  { resolution: 0.3, layers: 8, detail: false },
  { resolution: 0.42, layers: 8, detail: false },
  { resolution: 0.52, layers: 10, detail: false },
  { resolution: 0.62, layers: 12, detail: false },
  { resolution: 0.7, layers: 16, detail: false },
  { resolution: 0.7, layers: 16, detail: true },
  { resolution: 0.85, layers: 16, detail: true },
  { resolution: 1, layers: 20, detail: true },
  { resolution: 1, layers: 32, detail: true },
  { resolution: 1, layers: 48, detail: true },
  { resolution: 1, layers: 64, detail: true },
];

/** Quick frames in a row that earn a step up; more after a step up has proved too slow. */
const PATIENCE = 6;

/** Chooses the best level that keeps a moving picture within its time. */
export class QualityGovernor {
  private quick = 0;
  private slow = 0;
  private tooSlow = LEVELS.length;

  constructor(
    private step: number,
    private readonly budget: number,
  ) {}

  get level(): Level {
    return LEVELS[this.step];
  }

  /** Hears how many milliseconds a frame at the current level took. */
  record(milliseconds: number): void {
    this.slow = milliseconds > this.budget * 1.25 ? this.slow + 1 : 0;
    this.quick = milliseconds < this.budget * 0.62 ? this.quick + 1 : 0;
    // One slow frame is as likely to be a large bake or a busy machine.
    if (this.slow >= 2) {
      this.tooSlow = this.step;
      this.move(-Math.ceil(Math.log(milliseconds / this.budget) / Math.log(1.8)));
    } else if (this.quick >= PATIENCE * (this.step + 1 >= this.tooSlow ? 8 : 1)) {
      this.move(1);
    }
  }

  private move(steps: number): void {
    this.step = Math.min(LEVELS.length - 1, Math.max(0, this.step + steps));
    if (this.step > this.tooSlow) this.tooSlow = LEVELS.length;
    this.quick = this.slow = 0;
  }
}
