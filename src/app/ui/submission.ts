import { signal } from '@angular/core';
import type { Problem, Result } from '../../domain/result.js';

/** The state of a form's submit: a second tap does nothing, and a failure stays to be shown. */
export class Submission {
  readonly problem = signal<Problem | undefined>(undefined);
  private underWay: Promise<void> | undefined;
  private isFinishing = false;

  /** Work with a `done` finishes the form. It waits for other work, whose result may be on screen already. */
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
