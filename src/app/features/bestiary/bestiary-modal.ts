import { ChangeDetectionStrategy, Component, computed, input, output, signal } from '@angular/core';
import type { Creature } from '../../../domain/campaign/bestiary/creature-kind.js';
import { searchBestiary } from '../../../domain/campaign/bestiary/creature-queries.js';
import type { CampaignState } from '../../../domain/changes/campaign-state.js';
import type { FightRules } from '../../../domain/rulesets/fight-rules.js';
import { Icon } from '../../ui/icon.js';
import { Modal } from '../../ui/modal.js';

const LISTED = 100;

/** The creature to edit. Without one, the form makes a new creature. */
export interface CreatureChoice {
  readonly creature?: Creature;
}

@Component({
  selector: 'ts-bestiary-modal',
  imports: [Icon, Modal],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <ts-modal #modal heading="Bestiary" dismissal="any" (closed)="closed.emit(chosen)">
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
              <button class="button" type="button" (click)="chosen = { creature }; modal.close()">
                <span class="grow one-line">{{ creature.name }}</span>
                @if (creature.hitPoints) {
                  <span class="muted small">{{ creature.hitPoints }} {{ rules().healthName }}</span>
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
        <button class="button primary" type="button" (click)="chosen = {}; modal.close()">
          <ts-icon name="add" />New creature
        </button>
      </footer>
    </ts-modal>
  `,
})
export class BestiaryModal {
  readonly state = input.required<CampaignState>();
  readonly rules = input.required<FightRules>();
  readonly closed = output<CreatureChoice | undefined>();

  protected chosen: CreatureChoice | undefined;
  protected readonly listed = LISTED;
  protected readonly search = signal('');
  protected readonly found = computed(() => searchBestiary(this.state(), this.search()));
}
