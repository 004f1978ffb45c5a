import { ChangeDetectionStrategy, Component, effect, input, output, signal } from '@angular/core';
import { deviceCodeOf } from '../../../domain/campaign/roster/device-queries.js';
import type { Result } from '../../../domain/result.js';
import type { SeatsReply } from '../../../sync/wire.js';
import type { SeatAnswer } from '../../data/campaigns/joining.js';
import { Icon } from '../../ui/icon.js';
import { Modal } from '../../ui/modal.js';

const POLL_INTERVAL = 2000;

/** The error codes after which polling continues, since the request may still be pending. */
const TRANSIENT_ERRORS = ['unreachable', 'too-many-requests'];

type Seat = SeatsReply['seats'][number];

export interface SeatChoice {
  readonly seats: readonly Seat[];
  readonly note: string;
  /** Offered to someone who typed a name that already has a seat. */
  readonly joinAnyway?: () => unknown;
  ask(member: string): Promise<Result<SeatAnswer>>;
  enter(): unknown;
}

/** Lets a player pick their seat, and waits until a GM has answered. */
@Component({
  selector: 'ts-seat-request-modal',
  imports: [Icon, Modal],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <ts-modal #modal heading="Ask for your seat back" (closed)="closed.emit()">
      <div class="stack">
        <div class="stack" role="status">
          @if (chosen(); as seat) {
            <p>
              Waiting for the GM to give you <strong>{{ seat.name }}</strong>’s seat. Keep this page open.
            </p>
            @if (code()) {
              <p class="code"><span class="eyebrow">Tell the GM this code</span>{{ code() }}</p>
            }
          } @else {
            <p class="muted">{{ choice().note }}</p>
          }
        </div>
        @if (!chosen()) {
          @for (seat of choice().seats; track seat.id) {
            <button class="button" type="button" (click)="chosen.set(seat)">
              <ts-icon name="person" /><span class="one-line">I am {{ seat.name }}</span>
            </button>
          }
          @if (choice().joinAnyway; as join) {
            <button class="button quiet" type="button" (click)="modal.close(); join()">
              I am a new player
            </button>
          }
        }
        <p class="error" role="alert">{{ problem() }}</p>
      </div>
    </ts-modal>
  `,
})
export class SeatRequestModal {
  readonly choice = input.required<SeatChoice>();
  readonly closed = output();

  protected readonly chosen = signal<Seat | undefined>(undefined);
  protected readonly code = signal('');
  protected readonly problem = signal('');

  constructor() {
    effect((onCleanup) => {
      const [seat, choice] = [this.chosen(), this.choice()];
      if (!seat) return;
      const left = new AbortController();
      void this.waitForAnswer(choice, seat.id, left.signal);
      onCleanup(() => left.abort());
    });
  }

  private async waitForAnswer(choice: SeatChoice, member: string, left: AbortSignal): Promise<void> {
    const answer = await choice.ask(member);
    if (left.aborted) return;
    this.problem.set(answer.ok ? '' : answer.error.message);
    if (answer.ok && answer.value.status === 'granted') return void choice.enter();
    if (answer.ok && answer.value.status === 'declined')
      this.problem.set('The GM did not give you that seat.');
    if (answer.ok) this.code.set(answer.value.status === 'waiting' ? deviceCodeOf(answer.value.device) : '');
    if (answer.ok ? answer.value.status === 'waiting' : TRANSIENT_ERRORS.includes(answer.error.code))
      setTimeout(() => void (left.aborted || this.waitForAnswer(choice, member, left)), POLL_INTERVAL);
    else this.chosen.set(undefined);
  }
}
