import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import { printResistances } from '../../../../domain/campaign/bestiary/resistance-text.js';
import { RESISTANCE_EFFECTS } from '../../../../domain/campaign/bestiary/stat-block.js';
import type { NamedRoll } from '../../../../domain/campaign/encounter/queries/stats.js';
import { bonusText, RESISTANCE_NAMES } from '../../../ui/action-words.js';
import type { CombatantRolls } from './combatant-rolls.js';

/** A stat block's abilities, saves and skills, each a button, and its lines of text. */
@Component({
  selector: 'ts-creature-figures',
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'stack' },
  template: `
    @if (rolls().abilities().length > 0) {
      <div class="abilities" role="group" aria-label="Abilities and saves">
        @for (ability of rolls().abilities(); track ability.name) {
          @let short = ability.name.slice(0, 3).toUpperCase();
          <div>
            @if (ability.check; as check) {
              <button
                class="button stacked"
                type="button"
                [attr.aria-label]="ability.name + ' check'"
                (click)="rolls().rollSkill(check, 'check')"
              >
                {{ short }} {{ ability.score }}<b>{{ bonusOf(check) }}</b>
              </button>
            }
            <button
              class="button stacked"
              type="button"
              [attr.aria-label]="ability.save.name"
              (click)="rolls().rollSkill(ability.save, 'save')"
            >
              {{ short }} save<b>{{ bonusOf(ability.save) }}</b>
            </button>
          </div>
        }
      </div>
    }
    @if (rolls().skills().length > 0 || rolls().soak()) {
      <div class="skills" role="group" aria-label="Skills">
        @if (rolls().soak(); as soak) {
          <button class="button" type="button" (click)="rolls().rollSkill(soak, 'save')">
            <span class="one-line">{{ soak.name }}</span>&ngsp;<span class="one-line muted small">{{
              soak.formula.expression
            }}</span>
          </button>
        }
        @for (skill of rolls().skills(); track skill.id) {
          <button class="button" type="button" (click)="rolls().rollSkill(skill)">
            <span class="one-line">{{ skill.name }}</span>&ngsp;<span class="one-line muted small">{{
              skill.formula.expression
            }}</span>
          </button>
        }
      </div>
    }
    @if (lines().length > 0) {
      <div class="lines small">
        @for (line of lines(); track line[0]) {
          <p>
            <b>{{ line[0] }}</b>&ngsp;{{ line[1] }}
          </p>
        }
      </div>
    }
  `,
})
export class CreatureFigures {
  readonly rolls = input.required<CombatantRolls>();

  protected readonly lines = computed(() => {
    const { speed, senses, languages, conditionImmunities, resistances = [] } = this.rolls().creature() ?? {};
    const all = [
      ['Speed', speed],
      ...RESISTANCE_EFFECTS.map((effect) => [
        RESISTANCE_NAMES[effect],
        printResistances(effect, resistances),
      ]),
      ['Condition immunities', conditionImmunities],
      ['Senses', senses],
      ['Languages', languages],
    ];
    return all.filter(([, text]) => text);
  });

  protected bonusOf({ formula }: NamedRoll): string {
    return bonusText(this.rolls().ruleset(), formula.expression);
  }
}
