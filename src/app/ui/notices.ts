import { Injectable, signal } from '@angular/core';
import type { Result } from '../../domain/result.js';
import { describeAdjustments } from '../../domain/rulesets/adjust.js';
import type { Settings } from '../../domain/rulesets/ruleset.js';

interface Undoable {
  undo(): Promise<Result<unknown>>;
}

export interface Notice {
  readonly text: string;
  readonly isError?: boolean;
  /** It only confirms something, and goes with the next action so that it does not cover the screen. */
  readonly isOutdatedByAction?: boolean;
  readonly action?: Undoable;
  /** The undo notice that this notice replaced. It is shown again after this notice's action is undone. */
  readonly earlier?: Notice;
}

const SHOWN_FOR = 12_000;

/** The app's toast messages and screen reader announcements. */
@Injectable({ providedIn: 'root' })
export class Notices {
  readonly current = signal<Notice | undefined>(undefined);
  /** Screen reader announcements. Each is a new object, so that a repeated text is announced again. */
  readonly spoken = signal<readonly Notice[]>([]);

  private timer: ReturnType<typeof setTimeout> | undefined;

  announce(text: string): void {
    this.spoken.set([{ text }]);
  }

  tell(text: string, action?: Undoable): void {
    const earlier = action && this.current()?.action ? this.current() : undefined;
    this.show({ text, action, earlier });
  }

  confirm(text: string): void {
    this.show({ text, isOutdatedByAction: true });
  }

  async undo({ action, earlier }: Notice): Promise<void> {
    this.dismiss();
    if (action && this.check(await action.undo()) && earlier) this.show(earlier);
  }

  /** An error stays until it is dismissed or replaced. */
  warn(text: string): void {
    this.dismiss();
    this.current.set({ text, isError: true });
  }

  /** Shows the error of a failed result. Returns whether the result is ok. */
  check<T>(result: Result<T>): result is { ok: true; value: T } {
    if (!result.ok) this.warn(result.error.message);
    else if (this.current()?.isError ?? this.current()?.isOutdatedByAction) this.dismiss();
    return result.ok;
  }

  /** Reports the result of `RollController.roll`: a failure, or the adjustments that did not apply. */
  checkRoll(result: Result<Settings>): void {
    const unused = this.check(result) ? describeAdjustments(result.value) : [];
    if (unused.length > 0) this.tell(`${unused.join(' and ')} did not apply to that roll.`);
  }

  /** Shows `text` with an Undo button, or the error if the action failed. */
  offerUndo(result: Result<Undoable>, text: string): Result<unknown> {
    if (this.check(result)) this.tell(text, result.value);
    return result;
  }

  private show(notice: Notice): void {
    this.dismiss();
    this.current.set(notice);
    this.timer = setTimeout(() => this.dismiss(), SHOWN_FOR);
  }

  dismiss(): void {
    clearTimeout(this.timer);
    this.current.set(undefined);
  }
}
