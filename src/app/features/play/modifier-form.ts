import { ChangeDetectionStrategy, Component, computed, input, signal, type OnInit } from '@angular/core';
import {
  createModifier,
  editModifier,
  type ModifierInput,
} from '../../../domain/campaign/modifiers/modifier-commands.js';
import { deleteFromSheet } from '../../../domain/campaign/sheet/sheet-commands.js';
import { sheetOf } from '../../../domain/campaign/sheet/sheet-queries.js';
import type { RollKind, RuleModifier } from '../../../domain/rulesets/play-rules.js';
import { changedFields } from '../../ui/changed-fields.js';
import { focusProblem } from '../../ui/focus-problem.js';
import { Modal } from '../../ui/modal.js';
import { SelectField, type Choice } from '../../ui/select-field.js';
import { TextField } from '../../ui/text-field.js';
import { PlayModal } from './play-modal.js';

const LIFETIMES: Choice<ModifierInput['lifetime']>[] = [
  { value: 'until-off', label: 'Until switched off' },
  { value: 'next-roll', label: 'For the next roll' },
  { value: 'effect', label: 'While an effect has this name' },
];

@Component({
  selector: 'ts-modifier-form',
  imports: [Modal, SelectField, TextField],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './modifier-form.html',
})
export class ModifierForm extends PlayModal implements OnInit {
  readonly modifierId = input<string>();

  protected readonly lifetimes = LIFETIMES;
  protected readonly name = signal('');
  protected readonly value = signal('');
  protected readonly kinds = signal<readonly RollKind[]>([]);
  protected readonly only = signal('');
  protected readonly lifetime = signal<ModifierInput['lifetime']>('until-off');
  private opening: ModifierInput | undefined;

  protected readonly rules = computed(() => this.play().ruleset().play);
  protected readonly kindChoices = computed(() =>
    Object.entries(this.rules().kindNames).flatMap(([kind, label]) =>
      kind === 'other' ? [] : { kind: kind as RollKind, label },
    ),
  );
  protected readonly parts = computed((): Choice[] => {
    const parts = sheetOf(this.play().session.state(), this.play().id).flatMap(({ group, skills }) => [
      ...(group ? [{ value: group.id, label: `All of ${group.name}` }] : []),
      ...skills.map(({ id, name }) => ({ value: id, label: name })),
    ]);
    const only = this.only();
    const deleted =
      only && !parts.some(({ value }) => value === only) ? [{ value: only, label: 'A deleted skill' }] : [];
    return [{ value: '', label: 'Any skill' }, ...deleted, ...parts];
  });

  constructor() {
    super();
    focusProblem(this.submission.problem);
  }

  ngOnInit(): void {
    const modifier = this.play()
      .session.state()
      .get('modifier', this.modifierId() ?? '');
    if (!modifier) return;
    this.startFrom({ ...modifier, ...modifier.scope });
    this.only.set(modifier.scope.only ?? '');
    this.lifetime.set(modifier.lifetime);
    this.opening = this.entered();
  }

  protected startFrom({ name, value, kinds }: RuleModifier & { readonly name: string }): void {
    this.name.set(name);
    this.value.set(value);
    this.kinds.set(kinds);
  }

  protected toggle(kind: RollKind): void {
    this.kinds.update((kinds) =>
      kinds.includes(kind) ? kinds.filter((each) => each !== kind) : [...kinds, kind],
    );
  }

  protected save(): Promise<void> {
    const id = this.modifierId();
    if (id) return this.finish(editModifier(id, changedFields(this.opening, this.entered())));
    const waits =
      this.lifetime() === 'effect'
        ? `${this.name().trim()} applies whenever an effect has that name.`
        : undefined;
    return this.finish(createModifier(this.play().id, this.entered()), waits);
  }

  protected remove(id: string): Promise<void> {
    return this.finish(deleteFromSheet('modifier', id), `Deleted ${this.opening?.name}.`);
  }

  private entered(): ModifierInput {
    const scope = { kinds: [...this.kinds()], only: this.only() || null };
    return { name: this.name(), value: this.value(), scope, lifetime: this.lifetime(), on: true };
  }
}
