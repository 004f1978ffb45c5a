import { creditOf } from '../../../../interchange/library/creature-choices.js';
import {
  ChangeDetectionStrategy,
  Component,
  computed,
  effect,
  input,
  viewChild,
  type ElementRef,
} from '@angular/core';
import { SECTIONS } from '../../../../domain/campaign/bestiary/stat-block.js';
import { endEffect } from '../../../../domain/campaign/encounter/commands/effects.js';
import { spendUse } from '../../../../domain/campaign/encounter/commands/uses.js';
import { affect } from '../../../../domain/campaign/encounter/commands/vitals.js';
import type { UseCount } from '../../../../domain/campaign/encounter/queries/combatant-actions.js';
import { possibleTargets } from '../../../../domain/campaign/encounter/queries/target-chips.js';
import type { CombatantView } from '../../../../domain/campaign/encounter/queries/turn-order.js';
import { signed } from '../../../../domain/dice/outcome.js';
import type { VitalsChange } from '../../../../domain/vitals.js';
import { SECTION_NAMES } from '../../../ui/action-words.js';
import { Badges } from '../../../ui/badges.js';
import { CounterField } from '../../../ui/counter-field.js';
import { EffectList } from '../../../ui/effect-list.js';
import { HealthBar } from '../../../ui/health-bar.js';
import { Icon } from '../../../ui/icon.js';
import { NumberedName } from '../../../ui/numbered-name.js';
import {
  circumstanceBadges,
  outcomeBadges,
  shownTotal,
  subjectOf,
  totalText,
} from '../../../ui/roll-words.js';
import type { FightController } from '../controller/fight-controller.js';
import { ActionRow } from './action-row.js';
import { CombatantRolls } from './combatant-rolls.js';
import { CreatureFigures } from './creature-figures.js';

const TARGETS_LISTED = 24;

/** A combatant's stat block, in which every action and save is a button. A player sees only effects and counters. */
@Component({
  selector: 'ts-stat-block',
  imports: [ActionRow, Badges, CounterField, CreatureFigures, EffectList, HealthBar, Icon, NumberedName],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './stat-block.html',
})
export class StatBlockPanel {
  readonly fight = input.required<FightController>();
  readonly combatant = input.required<CombatantView>();

  private readonly scroller = viewChild.required<ElementRef<HTMLElement>>('scroller');
  private readonly id = computed(() => this.combatant().id);

  protected readonly rolls = computed(() => new CombatantRolls(this.fight(), this.id()));
  protected readonly mayRoll = computed(() => this.fight().isGm() && this.combatant().mayEdit);
  protected readonly canAim = computed(
    () => this.rolls().actions().length + this.rolls().skills().length > 0,
  );
  protected readonly switches = computed(() =>
    this.rolls()
      .ruleset()
      .adjustments.filter(({ shortLabel }) => shortLabel),
  );
  protected readonly bonus = computed(() => Number(this.rolls().adjustments()['bonus'] ?? 0));
  protected readonly signed = signed;

  /** A combatant's own notes replace its creature's, in which the credit of its book stands. */
  protected readonly credit = computed(() => {
    const creature = this.rolls().creature();
    const credit = creature && creditOf(creature);
    return credit && !this.rolls().notes().includes(credit) ? credit : undefined;
  });

  protected readonly description = computed(() => {
    const { type, challenge } = this.rolls().creature() ?? {};
    const { challengeName = '', defenceName } = this.fight().rules();
    const { defence } = this.combatant();
    return [defence && `${defenceName} ${defence}`, type, challenge && `${challengeName} ${challenge}`]
      .filter(Boolean)
      .join(' · ');
  });

  /** A long order would make the strip slow to draw at every turn, and nobody would scroll to its end. */
  protected readonly targets = computed(() => {
    const all = possibleTargets(this.fight().combatants(), this.combatant()).filter(
      ({ id }) => id !== this.id(),
    );
    return all.filter(({ id }, index) => index < TARGETS_LISTED || id === this.rolls().target());
  });

  protected readonly sections = computed(() => {
    const [actions, legendary] = [this.rolls().actions(), this.rolls().legendary()];
    return SECTIONS.map((key) => ({
      key,
      name: SECTION_NAMES[key],
      actions: actions.filter(({ section }) => section === key),
      use: key === 'legendary' ? legendary : undefined,
    })).filter(({ actions, use }) => actions.length > 0 || use);
  });

  protected readonly result = computed(() => {
    const results = this.rolls().results();
    const { record } = results.at(-1) ?? {};
    if (!record) return undefined;
    const { followUp } = record;
    const others = results
      .filter((each) => !each.record.followUp)
      .map((each) => totalText(each.record.total));
    return {
      total: record.total,
      shown: shownTotal(record),
      subject: subjectOf(record),
      isAimed: record.aim !== undefined,
      breakdown:
        others.length > 1
          ? `All to hit: ${others.join(', ')}`
          : record.dice.length > 0
            ? record.breakdown
            : '',
      badges: [...circumstanceBadges({ source: record.source, followUp }), ...outcomeBadges(record)],
    };
  });

  constructor() {
    effect(() => {
      this.id();
      this.scroller().nativeElement.scrollTop = 0;
    });
  }

  protected toggle(key: string): void {
    this.rolls().adjustments.update(({ [key]: isOn, ...others }) =>
      isOn ? others : { ...others, [key]: true },
    );
  }

  protected stepBonus(direction: number): void {
    const bonus = this.bonus() + direction * this.fight().rules().attacks.bonusStep;
    this.rolls().adjustments.update((others) => ({ ...others, bonus }));
  }

  protected spend({ key }: UseCount, amount: number): Promise<void> {
    return this.rolls().run(spendUse(this.fight().id(), this.id(), key, amount));
  }

  protected tally(change: VitalsChange): Promise<void> {
    return this.rolls().run(affect(this.fight().id(), new Map([[this.id(), change]])));
  }

  protected endEffect(effect: string): Promise<void> {
    return this.rolls().run(endEffect(this.fight().id(), this.id(), effect));
  }
}
