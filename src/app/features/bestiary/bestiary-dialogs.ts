import { ChangeDetectionStrategy, Component, computed, input, output, signal } from '@angular/core';
import type { Creature } from '../../../domain/campaign/bestiary/creature-kind.js';
import { rulesetOf } from '../../../domain/campaign/roster/campaign-queries.js';
import type { CampaignSession } from '../../data/session/campaign-session.js';
import { BestiaryModal } from './bestiary-modal.js';
import { CreatureForm } from './creature-form.js';

/** The list of creatures, and the form that it leads to. Saving a creature leads back to the list. */
@Component({
  selector: 'ts-bestiary-dialogs',
  imports: [BestiaryModal, CreatureForm],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    @if (editing(); as form) {
      <ts-creature-form
        [session]="session()"
        [rules]="rules()"
        [creature]="form.creature"
        (saved)="editing.set(undefined)"
        (closed)="closed.emit()"
      />
    } @else {
      <ts-bestiary-modal
        [state]="session().state()"
        [rules]="rules()"
        (chosen)="editing.set({ creature: $event })"
        (closed)="closed.emit()"
      />
    }
  `,
  host: { class: 'contents' },
})
export class BestiaryDialogs {
  readonly session = input.required<CampaignSession>();
  readonly closed = output();

  protected readonly editing = signal<{ readonly creature?: Creature } | undefined>(undefined);
  protected readonly rules = computed(() => rulesetOf(this.session().state()).fight);
}
