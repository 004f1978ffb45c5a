import { signal } from '@angular/core';
import type { Problem, Result } from '../../domain/result.js';

/** A form's submit state. It ignores a double submit, and keeps the last failure for display. */
export class Submission {
  readonly problem = signal<Problem | undefined>(undefined);
  private underWay: Promise<void> | undefined;
  private isFinishing = false;

  /** A call with `done` is the final submit and waits for running work. Other overlaps are ignored. */
  async run<T>(work: () => Promise<Result<T>> | Result<T>, done?: (value: T) => unknown): Promise<void> {
    if (this.isFinishing || (this.underWay && !done)) return;
    this.isFinishing = done !== undefined;
    if (this.underWay) await this.underWay.catch(() => undefined);
    this.underWay = this.attempt(work, done);
    try {
      await this.underWay;
    } finally {
      this.underWay = undefined;
      if (done) this.isFinishing = false;
    }
  }

  /** Shows the failure of work that may overlap other work, such as the taps on a stepper. */
  async step(work: Promise<Result<unknown>>): Promise<void> {
    const result = await work;
    this.problem.set(result.ok ? undefined : result.error);
  }

  private async attempt<T>(
    work: () => Promise<Result<T>> | Result<T>,
    done?: (value: T) => unknown,
  ): Promise<void> {
    this.problem.set(undefined);
    const result = await work();
    if (result.ok) await done?.(result.value);
    else this.problem.set(result.error);
  }
}
