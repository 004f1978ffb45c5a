import { ChangeDetectionStrategy, Component, computed, effect, input } from '@angular/core';
import { ConditionsModal } from '../../../ui/conditions-modal.js';
import { MenuModal } from '../../../ui/menu-modal.js';
import { NameModal } from '../../../ui/name-modal.js';
import type { FightController } from '../controller/fight-controller.js';
import { AddModal } from './add-modal.js';
import { AreaModal } from './area-modal.js';
import { CombatantModal } from './combatant-modal.js';
import { CriticalModal } from './critical-modal.js';
import { EffectModal } from './effect-modal.js';
import { EncountersModal } from './encounters-modal.js';
import { HealthModal } from './health-modal.js';
import { HistoryModal } from './history-modal.js';
import { InitiativeModal } from './initiative-modal.js';
import { ProposalModal } from './proposal-modal.js';
import { RatingModal } from './rating-modal.js';
import { StatsModal } from './stats-modal.js';

@Component({
  selector: 'ts-fight-dialogs',
  imports: [
    AddModal,
    AreaModal,
    CombatantModal,
    ConditionsModal,
    CriticalModal,
    EffectModal,
    EncountersModal,
    HealthModal,
    HistoryModal,
    InitiativeModal,
    MenuModal,
    NameModal,
    ProposalModal,
    RatingModal,
    StatsModal,
  ],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'contents' },
  template: `
    @let host = fight();
    @let who = combatant();
    <!-- A single-item loop, so that each dialog gets a new component even after one of the same kind. -->
    @for (dialog of open(); track dialog) {
      @switch (dialog.kind) {
        @case ('menu') {
          <ts-menu-modal [menu]="dialog.menu" (closed)="host.closed(dialog)" />
        }
        @case ('conditions') {
          <ts-conditions-modal [question]="dialog.question" (closed)="host.closed(dialog)" />
        }
        @case ('name') {
          <ts-name-modal [request]="dialog.request" (closed)="host.closed(dialog)" />
        }
        @case ('health') {
          <ts-health-modal
            [fight]="host"
            [first]="dialog.id"
            [amount]="dialog.amount"
            (closed)="host.closed(dialog)"
          />
        }
        @case ('effect') {
          <ts-effect-modal
            [fight]="host"
            [first]="dialog.id"
            [proposals]="dialog.proposals"
            (closed)="host.closed(dialog)"
          />
        }
        @case ('add') {
          <ts-add-modal [fight]="host" (closed)="host.closed(dialog)" />
        }
        @case ('proposal') {
          <ts-proposal-modal [fight]="host" [key]="dialog.key" (closed)="host.closed(dialog)" />
        }
        @case ('rating') {
          <ts-rating-modal [fight]="host" (closed)="host.closed(dialog)" />
        }
        @case ('history') {
          <ts-history-modal [fight]="host" (closed)="host.closed(dialog)" />
        }
        @case ('encounters') {
          <ts-encounters-modal [fight]="host" (closed)="host.closed(dialog)" />
        }
      }
      @if (who) {
        @switch (dialog.kind) {
          @case ('initiative') {
            <ts-initiative-modal [fight]="host" [combatant]="who" (closed)="host.closed(dialog)" />
          }
          @case ('combatant') {
            <ts-combatant-modal [fight]="host" [combatant]="who" (closed)="host.closed(dialog)" />
          }
          @case ('area') {
            <ts-area-modal
              [fight]="host"
              [attacker]="who"
              [name]="dialog.name"
              (chosen)="dialog.roll($event)"
              (closed)="host.closed(dialog)"
            />
          }
          @case ('critical') {
            <ts-critical-modal
              [fight]="host"
              [combatant]="who"
              [proposal]="dialog.proposal"
              (closed)="host.closed(dialog)"
            />
          }
          @case ('stats') {
            <ts-stats-modal [fight]="host" [combatant]="who" (closed)="host.closed(dialog)" />
          }
        }
      }
    }
  `,
})
export class FightDialogs {
  readonly fight = input.required<FightController>();

  protected readonly open = computed(() => [this.fight().dialog()].filter((dialog) => dialog !== undefined));

  protected readonly combatant = computed(() => {
    const dialog = this.fight().dialog();
    return dialog && 'id' in dialog ? this.fight().combatant(dialog.id) : undefined;
  });

  constructor() {
    effect(() => {
      // Close the dialog of a combatant that was removed, so that undoing the removal does not reopen it.
      const dialog = this.fight().dialog();
      if (dialog && 'id' in dialog && dialog.kind !== 'health' && !this.combatant())
        this.fight().closed(dialog);
    });
  }
}
