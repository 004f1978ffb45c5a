import { ChangeDetectionStrategy, Component, computed, inject, input, signal } from '@angular/core';
import { KINDS } from '../../../domain/campaign/kinds.js';
import {
  deletedItems,
  type DeletableKind,
  type DeletedItem,
} from '../../../domain/campaign/workflows/deleted.js';
import { restoreDeleted } from '../../../domain/campaign/workflows/restore-deleted.js';
import type { CampaignSession } from '../../data/session/campaign-session.js';
import { Icon } from '../../ui/icon.js';
import type { IconName } from '../../ui/icons.js';
import { Notices } from '../../ui/notices.js';

const PAGE = 50;

const ICONS: Record<DeletableKind, IconName> = {
  character: 'person',
  skillGroup: 'skills',
  skill: 'dice',
  modifier: 'effect',
  resource: 'crit',
  creature: 'bestiary',
  encounter: 'fight',
};

@Component({
  selector: 'ts-deleted-screen',
  imports: [Icon],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'cards' },
  template: `
    <section class="card stack" aria-labelledby="deleted">
      <h2 id="deleted">Deleted items</h2>
      @if (items().length > 0) {
        <ul class="stack">
          @for (item of items().slice(0, shown()); track item.kind + item.id) {
            <li class="row">
              <ts-icon class="accent" [name]="icons[item.kind]" />
              <span class="grow">
                <strong>{{ item.name }}</strong> {{ item.expression }}
                <span class="muted small"
                  >{{ nounOf(item) }}{{ item.character ? ' of ' + item.character : '' }}</span
                >
              </span>
              <button
                class="button"
                type="button"
                [attr.aria-label]="'Restore ' + item.name"
                (click)="restore(item)"
              >
                Restore
              </button>
            </li>
          }
        </ul>
        @if (items().length > shown()) {
          <button class="button quiet" type="button" (click)="showMore()">Show more</button>
        }
      } @else {
        <p class="muted">Nothing is deleted. Whatever you delete waits here, and one tap brings it back.</p>
      }
    </section>
  `,
})
export class DeletedScreen {
  readonly session = input.required<CampaignSession>();

  private readonly notices = inject(Notices);

  protected readonly icons = ICONS;
  protected readonly shown = signal(PAGE);
  protected readonly items = computed(() => deletedItems(this.session().state(), this.session().me()));

  protected nounOf({ kind }: DeletedItem): string {
    return KINDS[kind].noun.replace(/^./, (first) => first.toUpperCase());
  }

  protected showMore(): void {
    this.shown.update((count) => count + PAGE);
  }

  protected async restore({ kind, id, name }: DeletedItem): Promise<void> {
    this.notices.offerUndo(await this.session().run(restoreDeleted(kind, id)), `Restored ${name}.`);
  }
}
