import { ChangeDetectionStrategy, Component, input } from '@angular/core';
import type { Status } from '../../domain/campaign/encounter/queries/status.js';
import { DEATH_SAVES, type RoundOfDamage, type VitalsChange } from '../../domain/vitals.js';
import { Icon } from './icon.js';

export interface ReminderActions {
  change(change: VitalsChange): unknown;
  settle(save: string, outcome: 'kept' | 'lost'): unknown;
  settleDue(rounds: readonly RoundOfDamage[], choice: 'apply' | 'dismiss'): unknown;
  rollSave(save: Status['saves'][number]): unknown;
  end(effect: string): unknown;
  rollDeathSave(): unknown;
}

/** Prompts for what a combatant must resolve: ongoing damage, a save to keep an effect, or death saves. */
@Component({
  selector: 'ts-reminders',
  imports: [Icon],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    @let who = status();
    @if (mayEdit() && who.dueDamage; as due) {
      <div class="row">
        <p class="grow bad">
          <ts-icon name="bleeding" /> {{ due.name }}: {{ due.amount }}
          {{ due.rounds.length > 1 ? 'due from ' + due.rounds.length + ' rounds' : 'due' }}
        </p>
        <button class="button" type="button" (click)="actions().settleDue(due.rounds, 'apply')">
          Apply {{ due.amount }}
        </button>
        <button
          class="button quiet square"
          type="button"
          [attr.aria-label]="'Dismiss ' + due.name"
          (click)="actions().settleDue(due.rounds, 'dismiss')"
        >
          <ts-icon name="close" />
        </button>
      </div>
    }
    @if (mayEdit() && who.broken; as broken) {
      <div class="row">
        <p class="grow accent">{{ broken.name }} is broken: {{ broken.cause }}</p>
        <button class="button" type="button" (click)="actions().end(broken.id)">End it</button>
      </div>
    } @else if (mayEdit() && who.saves[0]; as save) {
      <div class="row">
        <p class="grow accent">{{ save.name }}: save DC&nbsp;{{ save.difficulty }}</p>
        <button class="button" type="button" (click)="actions().settle(save.id, 'kept')">Kept</button>
        <button class="button danger" type="button" (click)="actions().settle(save.id, 'lost')">Lost</button>
        <button
          class="button primary"
          type="button"
          aria-label="Roll the save"
          (click)="actions().rollSave(save)"
        >
          Roll
        </button>
      </div>
    }
    @if (who.isDying && who.vitals; as vitals) {
      @let verdict = vitals.failures === needed ? 'Dead' : vitals.successes === needed ? 'Stable' : '';
      <div class="row">
        <p class="grow" data-testid="death-saves">
          {{ verdict || 'Death saves' }}<br />
          <span class="good">{{ vitals.successes }} made</span>,
          <span class="bad">{{ vitals.failures }} failed</span>
        </p>
        @if (mayEdit() && !verdict) {
          <button class="button square good" type="button" aria-label="Death save made" (click)="tally(1, 0)">
            <ts-icon name="check" />
          </button>
          <button
            class="button square danger"
            type="button"
            aria-label="Death save failed"
            (click)="tally(0, 1)"
          >
            <ts-icon name="close" />
          </button>
          <button
            class="button primary"
            type="button"
            aria-label="Roll a death save"
            (click)="actions().rollDeathSave()"
          >
            Roll
          </button>
        }
      </div>
    }
  `,
})
export class Reminders {
  readonly status = input.required<Status>();
  readonly actions = input.required<ReminderActions>();
  readonly mayEdit = input(true);

  protected readonly needed = DEATH_SAVES;

  protected tally(successes: number, failures: number): void {
    this.actions().change({ op: 'death-save', successes, failures });
  }
}
