import { ChangeDetectionStrategy, Component, computed, effect, input } from '@angular/core';
import { MenuSheet } from '../../ui/menu-sheet.js';
import { NameSheet } from '../../ui/name-sheet.js';
import { AddSheet } from './add-sheet.js';
import { BestiarySheet } from './bestiary-sheet.js';
import { CombatantSheet } from './combatant-sheet.js';
import { CreatureForm } from './creature-form.js';
import { EffectSheet } from './effect-sheet.js';
import { EncountersSheet } from './encounters-sheet.js';
import type { Fight } from './fight.js';
import { HealthSheet } from './health-sheet.js';
import { HistorySheet } from './history-sheet.js';
import { InitiativeSheet } from './initiative-sheet.js';
import { StatsSheet } from './stats-sheet.js';

@Component({
  selector: 'ts-fight-dialogs',
  imports: [
    AddSheet,
    BestiarySheet,
    CombatantSheet,
    CreatureForm,
    EffectSheet,
    EncountersSheet,
    HealthSheet,
    HistorySheet,
    InitiativeSheet,
    MenuSheet,
    NameSheet,
    StatsSheet,
  ],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    @let host = fight();
    @let who = place();
    <!-- A loop of one, so that one sheet following another of its kind is a new sheet. -->
    @for (dialog of open(); track dialog) {
      @switch (dialog.kind) {
        @case ('menu') {
          <ts-menu-sheet [menu]="dialog.menu" (closed)="host.closed(dialog)" />
        }
        @case ('name') {
          <ts-name-sheet [request]="dialog.request" (closed)="host.closed(dialog)" />
        }
        @case ('health') {
          <ts-health-sheet
            [fight]="host"
            [first]="dialog.id"
            [amount]="dialog.amount"
            (closed)="host.closed(dialog)"
          />
        }
        @case ('effect') {
          <ts-effect-sheet [fight]="host" [first]="dialog.id" (closed)="host.closed(dialog)" />
        }
        @case ('add') {
          <ts-add-sheet [fight]="host" (closed)="host.closed(dialog)" />
        }
        @case ('history') {
          <ts-history-sheet [fight]="host" (closed)="host.closed(dialog)" />
        }
        @case ('encounters') {
          <ts-encounters-sheet [fight]="host" (closed)="host.closed(dialog)" />
        }
        @case ('bestiary') {
          <ts-bestiary-sheet [fight]="host" (closed)="host.closed(dialog)" />
        }
        @case ('creature') {
          <ts-creature-form [fight]="host" [creature]="dialog.creature" (closed)="host.closed(dialog)" />
        }
      }
      @if (who) {
        @switch (dialog.kind) {
          @case ('initiative') {
            <ts-initiative-sheet [fight]="host" [place]="who" (closed)="host.closed(dialog)" />
          }
          @case ('combatant') {
            <ts-combatant-sheet [fight]="host" [place]="who" (closed)="host.closed(dialog)" />
          }
          @case ('stats') {
            <ts-stats-sheet [fight]="host" [place]="who" (closed)="host.closed(dialog)" />
          }
        }
      }
    }
  `,
  styles: `
    :host {
      display: contents;
    }
  `,
})
export class FightDialogs {
  readonly fight = input.required<Fight>();

  protected readonly open = computed(() => [this.fight().dialog()].filter((dialog) => dialog !== undefined));

  protected readonly place = computed(() => {
    const dialog = this.fight().dialog();
    return dialog && 'id' in dialog ? this.fight().place(dialog.id) : undefined;
  });

  constructor() {
    effect(() => {
      // Another device has removed the combatant. Its sheet must not come back if that is undone.
      const dialog = this.fight().dialog();
      if (dialog && 'id' in dialog && dialog.kind !== 'health' && !this.place()) this.fight().closed(dialog);
    });
  }
}
