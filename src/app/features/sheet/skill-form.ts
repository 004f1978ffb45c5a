import {
  ChangeDetectionStrategy,
  Component,
  computed,
  input,
  output,
  signal,
  viewChild,
  type OnInit,
} from '@angular/core';
import { toSignal } from '@angular/core/rxjs-interop';
import { FormControl, FormGroup, ReactiveFormsModule } from '@angular/forms';
import { allowNegativeModifiers } from '../../../domain/campaign/roster/campaign-commands.js';
import type { Campaign } from '../../../domain/campaign/roster/campaign-kind.js';
import {
  createGroup,
  createSkill,
  editGroup,
  editSkill,
  type SkillDetails,
} from '../../../domain/campaign/sheet/sheet-commands.js';
import type { SkillGroup } from '../../../domain/campaign/sheet/skill-group-kind.js';
import type { Skill } from '../../../domain/campaign/sheet/skill-kind.js';
import type { Command } from '../../../domain/changes/command.js';
import { canonicalJson } from '../../../domain/changes/hash.js';
import { checkName } from '../../../domain/changes/names.js';
import type { Problem } from '../../../domain/result.js';
import type { Ruleset } from '../../../domain/rulesets/ruleset.js';
import type { CampaignSession } from '../../data/session/campaign-session.js';
import { Modal } from '../../ui/modal.js';
import { SettingField } from '../../ui/setting-field.js';
import { Submission } from '../../ui/submission.js';
import { FormulaDraft } from './formula-draft.js';

export interface FormSubject {
  readonly kind: 'skill' | 'skillGroup';
  readonly existing?: Skill | SkillGroup;
  /** The group that the skill is in, or that supplies a new skill's defaults. */
  readonly group?: SkillGroup;
}

/** Makes or edits a skill, or a group with the defaults for new skills. Its fields come from the ruleset. */
@Component({
  selector: 'ts-skill-form',
  imports: [ReactiveFormsModule, SettingField, Modal],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './skill-form.html',
})
export class SkillForm implements OnInit {
  readonly session = input.required<CampaignSession>();
  readonly character = input.required<string>();
  readonly subject = input.required<FormSubject>();
  readonly closed = output();

  private readonly modal = viewChild.required(Modal);

  protected readonly ruleset = computed(() => this.session().ruleset() as Ruleset);
  protected readonly noun = computed(() => (this.subject().kind === 'skill' ? 'skill' : 'group'));
  protected readonly groups = computed(() =>
    this.session()
      .state()
      .list('skillGroup')
      .filter(({ character }) => character === this.character()),
  );

  protected readonly formula = new FormulaDraft(this.ruleset, () => this.session().campaign() as Campaign);
  protected readonly form = new FormGroup({
    name: new FormControl('', { nonNullable: true }),
    group: new FormControl<string | null>(null),
    expression: this.formula.expression,
  });
  protected readonly submission = new Submission();

  private readonly name = toSignal(this.form.controls.name.valueChanges, { initialValue: '' });
  private readonly visited = signal<readonly string[]>([]);
  private opened: SkillDetails | undefined;

  private readonly problems = computed(() =>
    [checkName(this.name()), this.formula.checked()].flatMap((result) => (result.ok ? [] : [result.error])),
  );

  ngOnInit(): void {
    const { existing, group } = this.subject();
    this.form.patchValue({ name: existing?.name ?? '', group: group?.id ?? null });
    this.formula.startFrom((existing ?? group)?.formula);
    this.opened = this.entered();
  }

  /** A text field shows its problem only after losing focus. A stepper shows its problem at once. */
  protected problemAt(field: string): Problem | undefined {
    const due = this.visited().includes(field) || !(field in this.form.controls);
    return due ? this.problems().find((problem) => problem.field === field) : undefined;
  }

  protected visit(...fields: string[]): void {
    this.visited.update((visited) => [...visited, ...fields]);
  }

  protected groupChosen(): void {
    const group = this.groups().find(({ id }) => id === this.form.controls.group.value);
    if (group && !this.subject().existing && this.formula.expression.pristine)
      this.formula.startFrom(group.formula);
  }

  protected allowNegatives(): Promise<void> {
    return this.submission.run(() => this.session().run(allowNegativeModifiers(true)));
  }

  protected async submit(): Promise<void> {
    const { existing } = this.subject();
    const fields = existing ? this.changed() : this.entered();
    // An unedited formula never blocks saving, even if the house rule that allowed it is now off.
    const blocked = this.problems().some(({ field }) => (field === 'name' ? 'name' : 'formula') in fields);
    if (blocked) return this.visit('name', 'expression');
    await this.submission.run(
      () => this.session().run(this.command()),
      () => this.modal().close(),
    );
  }

  private command(): Command {
    const { kind, existing } = this.subject();
    if (existing) return (kind === 'skill' ? editSkill : editGroup)(existing.id, this.changed());
    return (kind === 'skill' ? createSkill : createGroup)(this.character(), this.entered());
  }

  private entered(): SkillDetails {
    const { name, group } = this.form.getRawValue();
    return { name, group, formula: this.formula.value() };
  }

  /** Only the edited fields, since someone else may have changed the others while the form was open. */
  private changed(): Partial<SkillDetails> {
    const before = new Map(Object.entries(this.opened ?? {}));
    return Object.fromEntries(
      Object.entries(this.entered()).filter(
        ([key, value]) => canonicalJson(value) !== canonicalJson(before.get(key)),
      ),
    );
  }
}
