import { ChangeDetectionStrategy, Component, effect, signal } from '@angular/core';
import type { HistoryEntry } from '../../../../domain/campaign/encounter/queries/history.js';
import { Icon } from '../../../ui/icon.js';
import { Modal } from '../../../ui/modal.js';
import { FightModal } from './fight-modal.js';

const PAGE = 50;

@Component({
  selector: 'ts-history-modal',
  imports: [Icon, Modal],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <ts-modal heading="History" dismissal="any" (closed)="closed.emit()">
      <ol aria-label="Newest first" tabindex="0">
        @for (entry of entries().slice(0, shown()); track entry.key) {
          <li class="row">
            <p class="grow">
              <span [class.undone]="entry.undone">{{ entry.text }}</span>
              <small class="muted">{{ fight().state().get('member', entry.author)?.name }}</small>
            </p>
            @if (entry.undone) {
              <span class="badge">Undone</span>
            } @else if (entry.canUndo) {
              <button
                class="button quiet square"
                type="button"
                [attr.aria-label]="'Undo: ' + entry.text"
                (click)="undo(entry)"
              >
                <ts-icon name="undo" />
              </button>
            }
          </li>
        }
      </ol>
      @if (entries().length > shown()) {
        <button class="button quiet" type="button" (click)="shown.set(shown() + page)">Show earlier</button>
      }
      <footer>
        <p class="error" role="alert">{{ submission.problem()?.message }}</p>
      </footer>
    </ts-modal>
  `,
})
export class HistoryModal extends FightModal {
  protected readonly page = PAGE;
  protected readonly shown = signal(PAGE);
  protected readonly entries = signal<readonly HistoryEntry[]>([]);

  constructor() {
    super();
    effect((onCleanup) => {
      let isCurrent = true;
      onCleanup(() => (isCurrent = false));
      this.fight().state();
      void this.fight()
        .history()
        .then((entries) => isCurrent && this.entries.set(entries));
    });
  }

  protected undo(entry: HistoryEntry): Promise<void> {
    return this.submission.run(() => this.fight().undo(entry));
  }
}
