import { ChangeDetectionStrategy, Component, computed, input, signal } from '@angular/core';
import { kindOf, type Change } from '../../../domain/campaign/change.js';
import type { CampaignSession } from '../../data/campaign-session.js';
import { Icon } from '../../ui/icon.js';
import { Sheet } from '../../ui/sheet.js';
import { Submission } from '../../ui/submission.js';
import { syncWords } from './sync-words.js';

@Component({
  selector: 'ts-sync-chip',
  imports: [Icon, Sheet],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <button
      class="chip"
      type="button"
      data-testid="sync-status"
      aria-haspopup="dialog"
      (click)="open.set(true)"
    >
      <span class="badge" [class.bad]="words().alarming"
        ><ts-icon [name]="words().icon" />{{ words().short }}</span
      >
    </button>
    @if (open()) {
      <ts-sheet dismissal="any" [heading]="words().short" (closed)="open.set(false)">
        <div class="stack">
          <p>{{ words().long }}</p>
          @for (row of session().sync.refused(); track row.id) {
            <p class="card">
              <strong>{{ describe(row.change) }}</strong><br />{{ row.error?.message }}
            </p>
          }
          @if (session().server(); as server) {
            <p class="muted small">Server: {{ server }}</p>
            <p class="error" role="alert">{{ submission.problem()?.message }}</p>
            <button class="button" type="button" (click)="retry()">
              {{ session().sync.refused().length ? 'Try them again' : 'Sync now' }}
            </button>
          }
        </div>
      </ts-sheet>
    }
  `,
  styles: `
    .chip {
      min-height: var(--target);
      padding-inline: 8px;
      border-radius: var(--radius);
    }
    .badge {
      gap: 5px;
      padding: 3px 10px 3px 8px;
      border-color: var(--rule);
    }
    p {
      overflow-wrap: anywhere;
    }
  `,
})
export class SyncChip {
  readonly session = input.required<CampaignSession>();

  protected readonly open = signal(false);
  protected readonly submission = new Submission();

  protected readonly words = computed(() => {
    const { sync, server } = this.session();
    return syncWords({
      shared: !!server(),
      status: sync.status(),
      waiting: sync.waiting(),
      refused: sync.refused().length,
    });
  });

  protected describe(change: Change): string {
    const { name } = change.payload;
    return `Your ${kindOf(change).replace('skillGroup', 'group')}${typeof name === 'string' ? ` “${name}”` : ''}`;
  }

  protected retry(): Promise<void> {
    return this.submission.run(() => this.session().sync.retryRefused());
  }
}
