import { signal } from '@angular/core';
import type { Problem, Result } from '../../domain/result.js';

/** The state of a form's submit: a second tap does nothing, and a failure stays to be shown. */
export class Submission {
  readonly problem = signal<Problem | undefined>(undefined);
  private busy = false;

  async run<T>(work: () => Promise<Result<T>> | Result<T>, done?: (value: T) => unknown): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    this.problem.set(undefined);
    try {
      const result = await work();
      if (result.ok) await done?.(result.value);
      else this.problem.set(result.error);
    } finally {
      this.busy = false;
    }
  }
}
