import { ChangeDetectionStrategy, Component, input, model } from '@angular/core';
import type { Stats, StatsInput } from '../../domain/campaign/sheet/stats-input.js';
import type { Problem } from '../../domain/result.js';
import type { FightRules } from '../../domain/rulesets/fight-rules.js';
import { TextField } from './text-field.js';
import { readWholeNumber } from './whole-number.js';

export type StatsText = Readonly<Record<keyof Stats, string>>;

export function statsText({
  hitPoints,
  hitDice = '',
  defence = '',
  initiative = '',
}: StatsInput = {}): StatsText {
  return { hitPoints: `${hitPoints ?? ''}`, hitDice, defence, initiative };
}

export function readStats(text: StatsText): Stats {
  return { ...text, hitPoints: text.hitPoints.trim() === '' ? null : readWholeNumber(text.hitPoints) };
}

/** The fields for a monster's stats, all of which are optional. */
@Component({
  selector: 'ts-stats-fields',
  imports: [TextField],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    @let text = value();
    <ts-text-field
      field="hitPoints"
      kind="number"
      [label]="rules().healthName"
      [problem]="problem()"
      [value]="text.hitPoints"
      (valueChange)="edit({ hitPoints: $event })"
    />
    <ts-text-field
      field="hitDice"
      placeholder="Such as 2d6+2"
      [label]="rules().healthName + ' dice'"
      [problem]="problem()"
      [value]="text.hitDice"
      (valueChange)="edit({ hitDice: $event })"
    />
    <ts-text-field
      field="defence"
      [label]="rules().defenceName"
      [problem]="problem()"
      [value]="text.defence"
      (valueChange)="edit({ defence: $event })"
    />
    <ts-text-field
      field="initiative"
      label="Initiative roll"
      [placeholder]="rules().initiativeDice"
      [problem]="problem()"
      [value]="text.initiative"
      (valueChange)="edit({ initiative: $event })"
    />
  `,
})
export class StatsFields {
  readonly rules = input.required<FightRules>();
  readonly value = model.required<StatsText>();
  readonly problem = input<Problem>();

  protected edit(edits: Partial<StatsText>): void {
    this.value.update((text) => ({ ...text, ...edits }));
  }
}
