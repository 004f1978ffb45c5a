import { ChangeDetectionStrategy, Component, computed, signal } from '@angular/core';
import { searchBestiary } from '../../../domain/campaign/sheet/queries.js';
import { Icon } from '../../ui/icon.js';
import { Modal } from '../../ui/modal.js';
import { FightModal } from '../fight/dialogs/fight-modal.js';

const LISTED = 100;

@Component({
  selector: 'ts-bestiary-modal',
  imports: [Icon, Modal],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    @let rules = fight().rules();
    <ts-modal heading="Bestiary" dismissal="any" (closed)="closed.emit()">
      <div class="stack">
        @if (found().length > 0 || search()) {
          <input
            #typed
            class="input"
            type="search"
            aria-label="Search the bestiary"
            placeholder="Search"
            (input)="search.set(typed.value)"
          />
        }
        <ul class="entries">
          @for (creature of found().slice(0, listed); track creature.id) {
            <li>
              <button class="button" type="button" (click)="goOnTo({ kind: 'creature', creature })">
                <span class="grow one-line">{{ creature.name }}</span>
                @if (creature.hitPoints) {
                  <span class="muted small">{{ creature.hitPoints }} {{ rules.healthName }}</span>
                }
                <ts-icon class="muted" name="edit" />
              </button>
            </li>
          } @empty {
            <li class="muted">
              {{
                search()
                  ? 'No creature has that name.'
                  : 'Keep the creatures here that you use often. Only GMs see them.'
              }}
            </li>
          }
        </ul>
        @if (found().length > listed) {
          <p class="muted small">Search to find the other {{ found().length - listed }}.</p>
        }
      </div>
      <footer class="stack">
        <button class="button primary" type="button" (click)="goOnTo({ kind: 'creature' })">
          <ts-icon name="add" />New creature
        </button>
      </footer>
    </ts-modal>
  `,
})
export class BestiaryModal extends FightModal {
  protected readonly listed = LISTED;
  protected readonly search = signal('');
  protected readonly found = computed(() => searchBestiary(this.fight().state(), this.search()));
}
