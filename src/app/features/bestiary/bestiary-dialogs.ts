import { ChangeDetectionStrategy, Component, computed, input, output, signal } from '@angular/core';
import { rulesetOf } from '../../../domain/campaign/roster/campaign-queries.js';
import type { CampaignSession } from '../../data/session/campaign-session.js';
import { BestiaryModal, type CreatureChoice } from './bestiary-modal.js';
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
        (closed)="$event ? editing.set(undefined) : closed.emit()"
      />
    } @else {
      <ts-bestiary-modal
        [state]="session().state()"
        [rules]="rules()"
        (closed)="$event ? editing.set($event) : closed.emit()"
      />
    }
  `,
  host: { class: 'contents' },
})
export class BestiaryDialogs {
  readonly session = input.required<CampaignSession>();
  readonly closed = output();

  protected readonly editing = signal<CreatureChoice | undefined>(undefined);
  protected readonly rules = computed(() => rulesetOf(this.session().state()).fight);
}
