import { ChangeDetectionStrategy, Component, input } from '@angular/core';
import { endEffect } from '../../../domain/campaign/encounter/commands/effects.js';
import { deathSaveRollRequest } from '../../../domain/campaign/encounter/commands/roll-requests.js';
import { affect, settleSave } from '../../../domain/campaign/encounter/commands/vitals.js';
import type { CombatantView } from '../../../domain/campaign/encounter/queries/turn-order.js';
import { DEATH_SAVES, type VitalsChange } from '../../../domain/vitals.js';
import { Icon } from '../../ui/icon.js';
import { ignoreSecondTap } from '../../ui/second-tap.js';
import type { FightController } from './controller/fight-controller.js';

/** Prompts for what a combatant must resolve: ongoing damage, a save to keep an effect, or death saves. */
@Component({
  selector: 'ts-reminders',
  imports: [Icon],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    @let who = combatant();
    @if (who.mayEdit && who.dueDamage; as due) {
      <div class="row">
        <p class="grow bad"><ts-icon name="bleeding" /> {{ due.name }}: {{ due.amount }} this round</p>
        <button
          class="button"
          type="button"
          (click)="change({ op: 'damage', amount: due.amount, once: due.once })"
        >
          Apply {{ due.amount }}
        </button>
      </div>
    }
    @if (who.mayEdit && who.broken; as broken) {
      <div class="row">
        <p class="grow accent">{{ broken.name }} is broken: {{ broken.cause }}</p>
        <button class="button" type="button" (click)="end(broken.id)">End it</button>
      </div>
    } @else if (who.mayEdit && who.saves[0]; as save) {
      <div class="row">
        <p class="grow accent">{{ save.name }}: save DC&nbsp;{{ save.difficulty }}</p>
        <button class="button" type="button" (click)="settle(save.id, 'kept')">Kept</button>
        <button class="button danger" type="button" (click)="settle(save.id, 'lost')">Lost</button>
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
        @if (who.mayEdit && !verdict) {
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
          <button class="button primary" type="button" aria-label="Roll a death save" (click)="roll()">
            Roll
          </button>
        }
      </div>
    }
  `,
})
export class Reminders {
  readonly fight = input.required<FightController>();
  readonly combatant = input.required<CombatantView>();

  protected readonly needed = DEATH_SAVES;

  protected change(change: VitalsChange): Promise<boolean> {
    ignoreSecondTap();
    return this.fight().run(affect(this.fight().id(), new Map([[this.combatant().id, change]])));
  }

  protected tally(successes: number, failures: number): Promise<boolean> {
    return this.change({ op: 'death-save', successes, failures });
  }

  protected settle(save: string, outcome: 'kept' | 'lost'): Promise<boolean> {
    ignoreSecondTap();
    return this.fight().run(settleSave(this.fight().id(), this.combatant().id, save, outcome));
  }

  protected end(effect: string): Promise<boolean> {
    ignoreSecondTap();
    return this.fight().run(endEffect(this.fight().id(), this.combatant().id, effect));
  }

  protected roll(): Promise<void> {
    ignoreSecondTap();
    return this.fight().roll((encounter) =>
      deathSaveRollRequest(this.fight().state(), encounter, this.combatant()),
    );
  }
}
