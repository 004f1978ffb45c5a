import { NgTemplateOutlet } from '@angular/common';
import {
  ChangeDetectionStrategy,
  Component,
  computed,
  input,
  output,
  type WritableSignal,
} from '@angular/core';
import type { Resource } from '../../../domain/campaign/resources/resource-kind.js';
import { MAX_DAMAGE_PARTS, MAX_EXTRAS } from '../../../domain/campaign/sheet/skill-details.js';
import type { Problem } from '../../../domain/result.js';
import type { PlayRules, RollKind } from '../../../domain/rulesets/play-rules.js';
import { Icon } from '../../ui/icon.js';
import { SelectField, type Choice } from '../../ui/select-field.js';
import { TextField } from '../../ui/text-field.js';
import { PartDraft, type DetailsDraft } from './details-draft.js';

const ON_SUCCESS: Choice<'half' | 'none'>[] = [
  { value: 'half', label: 'Half damage' },
  { value: 'none', label: 'No effect' },
];

const LOWEST_OFFERED_CRITICAL = 17;

/** The fields for what a skill deals, forces and costs. */
@Component({
  selector: 'ts-details-fields',
  imports: [Icon, NgTemplateOutlet, SelectField, TextField],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'stack' },
  templateUrl: './details-fields.html',
})
export class DetailsFields {
  readonly draft = input.required<DetailsDraft>();
  readonly rules = input.required<PlayRules>();
  readonly resources = input.required<readonly Resource[]>();
  readonly inferredKind = input.required<RollKind | undefined>();
  readonly criticalFrom = input.required<number | undefined>();
  readonly ownType = input.required<string | undefined>();
  readonly ownTypeChosen = output<string>();
  readonly problem = input.required<Problem | undefined>();
  readonly criticalChosen = output<number>();

  protected readonly limits = { damage: MAX_DAMAGE_PARTS, extras: MAX_EXTRAS };
  protected readonly outcomes = ON_SUCCESS;

  protected readonly kinds = computed((): Choice<RollKind | ''>[] => {
    const [{ kindNames }, inferred] = [this.rules(), this.inferredKind()];
    return [
      { value: '', label: inferred ? `Automatic: ${kindNames[inferred]}` : 'Automatic' },
      ...Object.entries(kindNames).map(([kind, label]) => ({ value: kind as RollKind, label })),
    ];
  });
  protected readonly costs = computed((): Choice[] => [
    { value: '', label: 'Nothing' },
    ...this.resources().map(({ id, name }) => ({ value: id, label: name })),
  ]);
  protected readonly abilities = computed((): Choice[] => [
    { value: '', label: 'None' },
    ...this.rules().saveAbilities.map((value) => ({ value, label: value })),
  ]);
  protected readonly types = computed((): Choice[] => [
    { value: '', label: 'None' },
    ...this.rules().damageTypes.map((value) => ({ value, label: value })),
  ]);
  protected readonly criticals = computed((): Choice[] =>
    Array.from({ length: 21 - Math.min(LOWEST_OFFERED_CRITICAL, this.criticalFrom() ?? 20) }, (_, more) => ({
      value: `${20 - more}`,
      label: more === 0 ? '20' : `${20 - more} to 20`,
    })),
  );

  protected add(parts: WritableSignal<readonly PartDraft[]>): void {
    parts.update((all) => [...all, new PartDraft()]);
  }

  protected remove(parts: WritableSignal<readonly PartDraft[]>, part: PartDraft): void {
    parts.update((all) => all.filter((each) => each !== part));
  }
}
