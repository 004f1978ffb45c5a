import { ChangeDetectionStrategy, Component, computed, inject, input, signal } from '@angular/core';
import {
  deletedItems,
  restoreDeleted,
  type DeletableKind,
  type DeletedItem,
} from '../../../domain/campaign/workflows/deleted.js';
import type { CampaignSession } from '../../data/session/campaign-session.js';
import { Icon } from '../../ui/icon.js';
import type { IconName } from '../../ui/icons.js';
import { Notices } from '../../ui/notices.js';
import { ignoreSecondTap } from '../../ui/second-tap.js';

const PAGE = 50;

const KINDS: Record<DeletableKind, { readonly noun: string; readonly icon: IconName }> = {
  character: { noun: 'Character', icon: 'person' },
  skillGroup: { noun: 'Group', icon: 'skills' },
  skill: { noun: 'Skill', icon: 'dice' },
  creature: { noun: 'Creature', icon: 'bestiary' },
  encounter: { noun: 'Encounter', icon: 'fight' },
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
              <ts-icon class="accent" [name]="kinds[item.kind].icon" />
              <span class="grow">
                <strong>{{ item.name }}</strong>
                <span class="muted small"
                  >{{ kinds[item.kind].noun }}{{ item.character ? ' of ' + item.character : '' }}</span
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
  styles: `
    li {
      gap: 12px;
      overflow-wrap: anywhere;
    }
    li span span {
      display: block;
    }
  `,
})
export class DeletedScreen {
  readonly session = input.required<CampaignSession>();

  private readonly notices = inject(Notices);

  protected readonly kinds = KINDS;
  protected readonly shown = signal(PAGE);
  protected readonly items = computed(() => deletedItems(this.session().state(), this.session().me()));

  protected showMore(): void {
    this.shown.update((count) => count + PAGE);
  }

  protected async restore({ kind, id, name }: DeletedItem): Promise<void> {
    // The next row moves up under the finger.
    ignoreSecondTap();
    this.notices.offerUndo(await this.session().run(restoreDeleted(kind, id)), `Restored ${name}.`);
  }
}
