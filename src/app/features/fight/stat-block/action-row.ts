import { ChangeDetectionStrategy, Component, computed, input, signal } from '@angular/core';
import { saveOfAttack } from '../../../../domain/campaign/encounter/commands/action-requests.js';
import { spendUse, spendUses } from '../../../../domain/campaign/encounter/commands/uses.js';
import {
  usesOf,
  type CombatantAction,
} from '../../../../domain/campaign/encounter/queries/combatant-actions.js';
import { actionSummary, damageText, forcedSaveText, limitText } from '../../../ui/action-words.js';
import { Icon } from '../../../ui/icon.js';
import { spokenRoll } from '../../../ui/roll-words.js';
import type { FightController } from '../controller/fight-controller.js';
import type { CombatantRolls } from './combatant-rolls.js';

/** One action or trait of a stat block. It is a button if it rolls or spends anything. */
@Component({
  selector: 'ts-action-row',
  imports: [Icon],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './action-row.html',
})
export class ActionRow {
  readonly fight = input.required<FightController>();
  readonly rolls = input.required<CombatantRolls>();
  readonly action = input.required<CombatantAction>();

  protected readonly forcedSaveText = forcedSaveText;
  protected readonly damageText = damageText;
  protected readonly extras = signal<readonly string[]>([]);
  protected readonly showsText = signal(false);
  protected readonly summary = computed(() => actionSummary(this.rolls().ruleset(), this.action()));
  protected readonly limit = computed(() => limitText(this.action()));
  protected readonly costsLegendary = computed(() => this.action().section === 'legendary');
  protected readonly isShort = computed(() => {
    const { use, cost = 1 } = this.action();
    return (use?.left ?? 1) < 1 || (this.costsLegendary() && (this.rolls().legendary()?.left ?? 0) < cost);
  });

  protected toggle(name: string): void {
    this.extras.update((names) =>
      names.includes(name) ? names.filter((each) => each !== name) : [...names, name],
    );
  }

  protected use(attackers = [this.rolls().id]): unknown {
    const [fight, rolls, action, extras] = [this.fight(), this.rolls(), this.action(), this.extras()];
    if (!this.summary()) return rolls.run(spendUses(fight.id(), rolls.id, usesOf(action)));
    this.extras.set([]);
    if (action.roll || !action.save) return rolls.rollAction(action, extras, attackers);
    const roll = async (targets: readonly string[]): Promise<void> => {
      await rolls.rollAction(action, extras, attackers, targets);
      // On a phone the stat block has closed by now, so a notice shows what it would.
      const [result, problem] = [rolls.results()[0], rolls.problem()];
      if (!fight.isDocked() && problem) fight.notices.warn(problem.message);
      if (!fight.isDocked() && result && targets.length === 0) fight.notices.tell(spokenRoll(result.record));
    };
    return fight.dialog.set({ kind: 'area', id: rolls.id, name: action.name, roll });
  }

  protected useTogether(): unknown {
    return this.use(
      this.rolls()
        .group()
        .map(({ id }) => id),
    );
  }

  protected forceSave(): Promise<void> {
    return this.rolls().rollAction(saveOfAttack(this.action()), [], [this.rolls().id]);
  }

  protected giveBack(key: string): Promise<void> {
    return this.rolls().run(spendUse(this.fight().id(), this.rolls().id, key, -1));
  }
}
