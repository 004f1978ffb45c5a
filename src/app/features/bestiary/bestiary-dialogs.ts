import { ChangeDetectionStrategy, Component, computed, input, output, signal } from '@angular/core';
import { editionOf, rulesetOf } from '../../../domain/campaign/roster/campaign-queries.js';
import type { CampaignSession } from '../../data/session/campaign-session.js';
import { NotLoaded } from '../../ui/not-loaded.js';
import { BestiaryModal, type BestiaryStep } from './bestiary-modal.js';
import { CreatureForm } from './creature-form.js';
import { LibraryCreatureModal } from './library-creature-modal.js';
import { LibraryModal } from './library-modal.js';

/** The list of creatures, and the dialogs that it leads to. They lead back to the list, except an abandoned form. */
@Component({
  selector: 'ts-bestiary-dialogs',
  imports: [BestiaryModal, CreatureForm, LibraryCreatureModal, LibraryModal, NotLoaded],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    @let open = step();
    @if (open && open.kind === 'form') {
      <ts-creature-form
        [session]="session()"
        [rules]="rules()"
        [creature]="open.creature"
        (closed)="$event ? showWholeList() : closed.emit()"
      />
    } @else if (open && open.kind === 'preview') {
      <ts-library-creature-modal [session]="session()" [entry]="open.id" (closed)="step.set(undefined)" />
    } @else if (open) {
      @defer (on immediate) {
        <ts-library-modal [edition]="edition()" (closed)="step.set(undefined)" />
      } @error {
        <ts-not-loaded (closed)="step.set(undefined)" />
      }
    } @else {
      <ts-bestiary-modal
        [state]="session().state()"
        [rules]="rules()"
        [(search)]="search"
        (closed)="$event ? step.set($event) : closed.emit()"
      />
    }
  `,
  host: { class: 'contents' },
})
export class BestiaryDialogs {
  readonly session = input.required<CampaignSession>();
  readonly closed = output();

  protected readonly step = signal<BestiaryStep | undefined>(undefined);
  protected readonly search = signal('');
  protected readonly rules = computed(() => rulesetOf(this.session().state()).fight);
  protected readonly edition = computed(() => editionOf(this.session().state()));

  protected showWholeList(): void {
    this.search.set('');
    this.step.set(undefined);
  }
}
