import { ChangeDetectionStrategy, Component, computed, input, model } from '@angular/core';
import { RESISTANCE_EFFECTS, USUAL_LEGENDARY_ACTIONS } from '../../../domain/campaign/bestiary/stat-block.js';
import type { Problem } from '../../../domain/result.js';
import type { Ruleset } from '../../../domain/rulesets/ruleset.js';
import { RESISTANCE_NAMES } from '../../ui/action-words.js';
import { TextField } from '../../ui/text-field.js';
import { LINES, type FiguresText } from './figures-text.js';

interface FigureField {
  readonly key: string;
  readonly label: string;
  readonly hint?: string;
}

/** The fields for those figures of a stat block that the ruleset has. All are optional. */
@Component({
  selector: 'ts-figure-fields',
  imports: [TextField],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'stack' },
  template: `
    @for (row of rows(); track row[0]?.key) {
      <div class="pair">
        @for (field of row; track field.key) {
          <ts-text-field
            [label]="field.label"
            [field]="field.key"
            [placeholder]="field.hint ?? ''"
            [problem]="problem()"
            [value]="value()[field.key] ?? ''"
            (valueChange)="edit(field.key, $event)"
          />
        }
      </div>
    }
  `,
})
export class FigureFields {
  readonly ruleset = input.required<Ruleset>();
  readonly value = model.required<FiguresText>();
  readonly problem = input<Problem>();

  protected readonly rows = computed((): FigureField[][] => {
    const { fight, play, examples } = this.ruleset();
    const field = (key: string, label: string, hint?: string): FigureField => ({ key, label, hint });
    const hasTypes = play.damageTypes.length > 0;
    return [
      ...(fight.challengeName ? [[field('challenge', fight.challengeName)]] : []),
      ...(fight.attacks.soak ? [[field('soak', fight.attacks.soak.name, `Such as ${examples[0]}`)]] : []),
      ...LINES.map(({ key, label }) => [field(key, label)]),
      ...play.saveAbilities.map((ability) => [
        field(`abilities.${ability}`, ability, '10'),
        field(`saves.${ability}`, `${ability} save`, 'As the ability'),
      ]),
      ...(hasTypes
        ? RESISTANCE_EFFECTS.map((effect) => [field(effect, RESISTANCE_NAMES[effect], 'Such as cold, fire')])
        : []),
      [field('conditionImmunities', 'Condition immunities')],
      ...(play.saveAbilities.length > 0
        ? [
            [
              field(
                'legendaryActions',
                'Legendary actions a round',
                `${USUAL_LEGENDARY_ACTIONS}, if it has any`,
              ),
            ],
          ]
        : []),
    ];
  });

  protected edit(key: string, text: string): void {
    this.value.update((all) => ({ ...all, [key]: text }));
  }
}
