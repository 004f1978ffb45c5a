import { ResultError, fail } from '../../result.js';

/** The limit on arithmetic operations. Unlike a timeout, it refuses the same rolls on every device. */
const STEPS = 40_000_000;

/** Stops a calculation that would take more than about a fifth of a second. */
export class Budget {
  private left = STEPS;

  spend(steps: number): void {
    this.left -= steps;
    if (this.left >= 0) return;
    const message = 'These odds are too large to work out quickly. Try fewer dice, or fewer sides.';
    throw new ResultError(fail('odds-too-large', message));
  }
}
