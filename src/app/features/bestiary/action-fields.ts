import { ChangeDetectionStrategy, Component, computed, input, model, output, untracked } from '@angular/core';
import { SECTIONS, type CreatureAction } from '../../../domain/campaign/bestiary/stat-block.js';
import {
  MAX_DAMAGE_PARTS,
  MAX_EXTRAS,
  type ForcedSave,
} from '../../../domain/campaign/sheet/skill-details.js';
import type { Problem } from '../../../domain/result.js';
import type { Ruleset } from '../../../domain/rulesets/ruleset.js';
import { SECTION_NAMES } from '../../ui/action-words.js';
import { Icon } from '../../ui/icon.js';
import { SelectField } from '../../ui/select-field.js';
import { TextField } from '../../ui/text-field.js';
import { readWholeNumber } from '../../ui/whole-number.js';

type Parts = 'damage' | 'saveDamage' | 'extras';
type Part = NonNullable<CreatureAction['extras']>[number];

const LIMITS = [
  { value: '', label: 'No limit' },
  { value: 'day', label: 'Times a day' },
  { value: 'rest', label: 'Times between rests' },
  { value: 'recharge', label: 'Recharge roll' },
] as const;

/** One action's fields. Numbers that are still being typed are NaN, which saving refuses by their field. */
@Component({
  selector: 'ts-action-fields',
  imports: [Icon, SelectField, TextField],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'stack' },
  templateUrl: './action-fields.html',
})
export class ActionFields {
  readonly ruleset = input.required<Ruleset>();
  readonly value = model.required<CreatureAction>();
  /** The start of the fields that errors name, such as `actions.2`. */
  readonly path = input.required<string>();
  readonly askedToRead = output();
  readonly problem = input<Problem>();

  protected readonly limits = LIMITS;
  protected readonly readWholeNumber = readWholeNumber;
  protected readonly sections = SECTIONS.map((value) => ({ value, label: SECTION_NAMES[value] }));
  protected readonly outcomes = [
    { value: 'half', label: 'Half damage' },
    { value: 'none', label: 'No damage' },
  ] as const;
  protected readonly abilities = computed(() => [
    { value: '', label: 'None' },
    ...this.ruleset().play.saveAbilities.map((value) => ({ value, label: value })),
  ]);

  /** The numbers as they were when the fields appeared. Showing each parsed value would overwrite the typing. */
  protected readonly numbers = computed(() => {
    this.path();
    const { save, uses, cost } = untracked(this.value);
    return {
      difficulty: `${save?.difficulty || ''}`,
      uses: `${uses?.from ?? uses?.count ?? ''}`,
      cost: `${cost ?? 1}`,
    };
  });

  protected readonly lists = computed(() => {
    const { damage = [], saveDamage = [], extras = [], roll, save } = this.value();
    const { damageName } = this.ruleset().play;
    const all: {
      key: Parts;
      name: string;
      parts: readonly Partial<Part>[];
      most: number;
      isOffered: boolean;
    }[] = [
      { key: 'damage', name: damageName, parts: damage, most: MAX_DAMAGE_PARTS, isOffered: true },
      { key: 'extras', name: 'Extra', parts: extras, most: MAX_EXTRAS, isOffered: damage.length > 0 },
      {
        key: 'saveDamage',
        name: 'Damage on a failed save',
        parts: saveDamage,
        most: MAX_DAMAGE_PARTS,
        isOffered: !!roll && !!save,
      },
    ];
    return all.filter(({ isOffered, parts }) => isOffered || parts.length > 0);
  });

  protected edit(fields: Partial<CreatureAction>): void {
    this.value.update((action) => ({ ...action, ...fields }));
  }

  /** Changes the part at `index`, which adds one at the end of the list. Without `fields` it removes the part. */
  protected editPart(key: Parts, index: number, fields?: Partial<Part>): void {
    const parts: readonly Partial<Part>[] = this.value()[key] ?? [];
    const blank = { expression: '', type: '', ...(key === 'extras' && { name: '' }) };
    this.edit({
      [key]: parts.toSpliced(index, 1, ...(fields ? [{ ...blank, ...parts[index], ...fields }] : [])),
    });
  }

  protected editSave(fields: Partial<ForcedSave>): void {
    const save: ForcedSave = {
      ability: '',
      difficulty: NaN,
      onSuccess: 'half',
      ...this.value().save,
      ...fields,
    };
    this.edit({ save: save.ability ? save : undefined });
  }

  protected editUses(per: (typeof LIMITS)[number]['value'], text: string): void {
    const number = readWholeNumber(text);
    this.edit({
      uses: per ? { per, count: number, ...(per === 'recharge' && { from: number }) } : undefined,
    });
  }
}
