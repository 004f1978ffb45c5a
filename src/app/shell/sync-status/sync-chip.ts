import { ChangeDetectionStrategy, Component, computed, effect, input, signal } from '@angular/core';
import { deviceNameOf } from '../../../domain/campaign/roster/device-queries.js';
import type { CampaignSession } from '../../data/session/campaign-session.js';
import { Icon } from '../../ui/icon.js';
import { Modal } from '../../ui/modal.js';
import { Submission } from '../../ui/submission.js';
import { firstOfEachAction, refusalWords } from './refusal-words.js';
import { syncWords } from './sync-words.js';

@Component({
  selector: 'ts-sync-chip',
  imports: [Icon, Modal],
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
      <ts-modal dismissal="any" [heading]="words().short" (closed)="open.set(false)">
        <div class="stack">
          <p>{{ words().long }}</p>
          @if (refusals().length > 0) {
            <ul class="stack" aria-label="Refused changes">
              @for (refusal of refusals(); track $index) {
                <li class="card">
                  <strong>{{ refusal.what }}</strong><br />{{ refusal.why }}
                </li>
              }
            </ul>
          }
          @if (session().server(); as server) {
            <p class="muted small">Server: {{ server }}<br />This device: {{ deviceName() }}</p>
          }
        </div>
        @if (session().server()) {
          <footer class="stack">
            <p class="error" role="alert">{{ submission.problem()?.message }}</p>
            <div class="row">
              @if (refusals().length > 0) {
                <button class="button grow" type="button" (click)="dismiss()">Dismiss them</button>
              }
              <button class="button grow" type="button" (click)="retry()">{{ retryLabel() }}</button>
            </div>
          </footer>
        }
      </ts-modal>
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
      refused: firstOfEachAction(sync.refused()).length,
      needsUpdate: this.session().needsUpdate(),
      saveProblem: this.session().saveProblem(),
    });
  });

  protected readonly deviceName = computed(() => {
    const { me, environment } = this.session();
    return deviceNameOf({ id: me().device ?? '', label: environment.deviceLabel });
  });

  protected readonly refusals = computed(() =>
    refusalWords(this.session().state(), this.session().sync.refused()),
  );

  protected readonly retryLabel = computed(() => {
    if (this.session().sync.status().state === 'detached') return 'Ask the server again';
    return this.refusals().length > 0 ? 'Try them again' : 'Sync now';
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

  protected retry(): Promise<void> {
    return this.submission.run(() => this.session().sync.retry());
  }

  protected dismiss(): Promise<void> {
    return this.submission.run(() => this.session().sync.dismissRefused());
  }
}
