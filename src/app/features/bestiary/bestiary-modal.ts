import { ChangeDetectionStrategy, Component, computed, input, model, output } from '@angular/core';
import type { Creature } from '../../../domain/campaign/bestiary/creature-kind.js';
import type { CampaignState } from '../../../domain/changes/campaign-state.js';
import type { FightRules } from '../../../domain/rulesets/fight-rules.js';
import { creditOf, isInLibrary, type CreatureChoice } from '../../../interchange/library/creature-choices.js';
import { CreatureFinder } from '../../data/library/creature-finder.js';
import { CreatureRow } from '../../ui/creature-row.js';
import { CreditLines } from '../../ui/credit-lines.js';
import { Icon } from '../../ui/icon.js';
import { Modal } from '../../ui/modal.js';

const LISTED = 50;

/** Where the list leads. A form without a creature makes a new one. */
export type BestiaryStep =
  | { readonly kind: 'form'; readonly creature?: Creature }
  | { readonly kind: 'preview'; readonly id: string }
  | { readonly kind: 'library' };

@Component({
  selector: 'ts-bestiary-modal',
  imports: [CreatureRow, CreditLines, Icon, Modal],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <ts-modal #modal heading="Bestiary" dismissal="any" (closed)="closed.emit(chosen)">
      <div class="stack">
        @if (found().length > 0 || search() || finder.librarySize()) {
          <input
            #typed
            class="input"
            type="search"
            aria-label="Search the bestiary"
            [placeholder]="finder.offersLibrary() ? 'Name, type, or CR such as 1/4 or 2-5' : 'Search'"
            [value]="search()"
            (input)="search.set(typed.value)"
          />
        }
        <ul class="entries">
          @for (creature of listed(); track creature.id) {
            <li>
              <button class="button" type="button" (click)="choose(creature); modal.close()">
                <ts-creature-row [creature]="creature" [rules]="rules()" />
                <ts-icon class="muted" [name]="isInLibrary(creature) ? 'next' : 'edit'" />
              </button>
            </li>
          } @empty {
            <li class="muted">
              {{
                search()
                  ? 'No creature fits that search.'
                  : 'Keep the creatures here that you use often. Only GMs see them.'
              }}
            </li>
          }
        </ul>
        @if (found().length > listed().length) {
          <p class="muted small">Search to find the other {{ found().length - listed().length }}.</p>
        } @else if (!search() && finder.offersLibrary() && finder.librarySize()) {
          <p class="muted small">
            A search also finds the {{ finder.librarySize() }} in this device’s library.
          </p>
        }
        <ts-credit-lines [credits]="credits()" />
      </div>
      <footer class="stack">
        @if (finder.offersLibrary()) {
          <button class="button" type="button" (click)="chosen = { kind: 'library' }; modal.close()">
            <ts-icon name="fetching" />Monster library
          </button>
        }
        <button class="button primary" type="button" (click)="chosen = { kind: 'form' }; modal.close()">
          <ts-icon name="add" />New creature
        </button>
      </footer>
    </ts-modal>
  `,
})
export class BestiaryModal {
  readonly state = input.required<CampaignState>();
  readonly rules = input.required<FightRules>();
  readonly search = model('');
  readonly closed = output<BestiaryStep | undefined>();

  protected chosen: BestiaryStep | undefined;
  protected readonly isInLibrary = isInLibrary;
  protected readonly finder = new CreatureFinder(this.state);
  protected readonly found = computed(() => this.finder.find(this.search()));
  protected readonly listed = computed(() => this.found().slice(0, LISTED));
  protected readonly credits = computed(() => this.listed().map(creditOf));

  protected choose(creature: CreatureChoice): void {
    this.chosen = isInLibrary(creature) ? { kind: 'preview', id: creature.id } : { kind: 'form', creature };
  }
}
