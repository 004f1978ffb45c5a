import { ChangeDetectionStrategy, Component, computed, effect, input, signal } from '@angular/core';
import type { CampaignSession } from '../../data/session/campaign-session.js';
import { Icon } from '../../ui/icon.js';
import { NotLoaded } from '../../ui/not-loaded.js';
import { firstOfEachAction } from './refusal-words.js';
import { SyncModal } from './sync-modal.js';
import { syncWords } from './sync-words.js';

@Component({
  selector: 'ts-sync-chip',
  imports: [Icon, NotLoaded, SyncModal],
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
    @let status = session().sync.status();
    @if (status.state === 'fetching') {
      <progress aria-label="Fetching the campaign" [value]="status.share"></progress>
    }
    @if (open()) {
      @defer (on immediate) {
        <ts-sync-modal [session]="session()" [words]="words()" (closed)="open.set(false)" />
      } @error {
        <ts-not-loaded (closed)="open.set(false)" />
      }
    }
  `,
})
export class SyncChip {
  readonly session = input.required<CampaignSession>();

  protected readonly open = signal(false);

  protected readonly words = computed(() => {
    const { sync, server } = this.session();
    return syncWords({
      shared: !!server(),
      status: sync.status(),
      waiting: sync.waiting(),
      refused: firstOfEachAction(sync.refused()).length,
      needsUpdate: this.session().needsUpdate(),
      saveProblem: this.session().saveProblem(),
    });
  });

  constructor() {
    const isDetached = computed(() => this.session().sync.status().state === 'detached');
    let was: boolean | undefined;
    // The chip is easy to miss, so open its modal at the moment when the device becomes detached.
    effect(() => {
      if (isDetached() && was === false) this.open.set(true);
      was = isDetached();
    });
  }
}
