import {
  ChangeDetectionStrategy,
  Component,
  computed,
  inject,
  input,
  linkedSignal,
  output,
  viewChild,
} from '@angular/core';
import {
  createCreature,
  deleteCreature,
  editCreature,
  type CreatureInput,
} from '../../../domain/campaign/bestiary/creature-commands.js';
import type { Creature } from '../../../domain/campaign/bestiary/creature-kind.js';
import { allowNegativeModifiers } from '../../../domain/campaign/roster/campaign-commands.js';
import { canonicalJson } from '../../../domain/changes/hash.js';
import type { FightRules } from '../../../domain/rulesets/fight-rules.js';
import type { Ruleset } from '../../../domain/rulesets/ruleset.js';
import type { CampaignSession } from '../../data/session/campaign-session.js';
import { focusProblem } from '../../ui/focus-problem.js';
import { Icon } from '../../ui/icon.js';
import { Modal } from '../../ui/modal.js';
import { Notices } from '../../ui/notices.js';
import { readStats, StatsFields, statsText } from '../../ui/stats-fields.js';
import { Submission } from '../../ui/submission.js';
import { TextField } from '../../ui/text-field.js';
import { ActionList } from './action-list.js';
import { FigureFields } from './figure-fields.js';
import { figuresText, readFigures } from './figures-text.js';

type SkillRow = Creature['skills'][number];

const BLANK: SkillRow = { name: '', formula: { expression: '', options: {} } };

@Component({
  selector: 'ts-creature-form',
  imports: [ActionList, FigureFields, Icon, Modal, StatsFields, TextField],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './creature-form.html',
})
export class CreatureForm {
  readonly session = input.required<CampaignSession>();
  readonly rules = input.required<FightRules>();
  /** The creature as it was when the form opened. */
  readonly creature = input<Creature>();
  /** Says whether the creature was saved. */
  readonly closed = output<boolean>();

  private readonly notices = inject(Notices);
  private readonly modal = viewChild.required(Modal);

  private readonly actionList = viewChild.required(ActionList);
  protected readonly ruleset = computed(() => this.session().ruleset() as Ruleset);
  protected readonly figures = linkedSignal(() => figuresText(this.creature()));
  protected readonly actions = linkedSignal(() => this.creature()?.actions ?? []);
  protected isSaved = false;
  protected readonly submission = new Submission();
  protected readonly name = linkedSignal(() => this.creature()?.name ?? '');
  protected readonly notes = linkedSignal(() => this.creature()?.notes ?? '');
  protected readonly stats = linkedSignal(() => statsText(this.creature()));
  /** There is always a blank row at the end to type into. */
  protected readonly rows = linkedSignal(() => [...(this.creature()?.skills ?? []), BLANK]);
  private readonly filled = computed(() =>
    this.rows().filter(({ name, formula }) => (name + formula.expression).trim()),
  );

  constructor() {
    focusProblem(this.submission.problem);
  }

  protected fieldOf(row: SkillRow, part: string): string {
    return `skills.${this.filled().indexOf(row)}.${part}`;
  }

  protected editRow(index: number, name: string, expression: string): void {
    this.rows.update((rows) => {
      const edited = rows.with(index, { name, formula: { ...(rows[index] ?? BLANK).formula, expression } });
      return index === rows.length - 1 ? [...edited, BLANK] : edited;
    });
  }

  protected allowNegatives(): Promise<void> {
    return this.submission.run(() => this.session().run(allowNegativeModifiers(true)));
  }

  protected save(): Promise<void> {
    const before = this.creature();
    const pasted = this.actionList().readPasted();
    if (!pasted.ok) return this.submission.run(() => pasted);
    const input = {
      name: this.name(),
      ...readStats(this.stats()),
      ...readFigures(this.figures()),
      notes: this.notes(),
      skills: this.filled(),
      actions: this.actions(),
    };
    // The figures are compared as the form read them at first, so that one which was not touched is not saved.
    const first: Partial<CreatureInput> = { ...before, ...readFigures(figuresText(before)) };
    const changed = Object.entries(input).filter(
      ([key, value]) =>
        Number.isNaN(value) || canonicalJson(value) !== canonicalJson(first[key as keyof CreatureInput]),
    );
    const command = before
      ? editCreature(before.id, Object.fromEntries(changed), before.actions ?? [])
      : createCreature(input);
    return this.submission.run(
      () => this.session().run(command),
      () => {
        this.isSaved = true;
        this.modal().close();
      },
    );
  }

  protected async delete({ id, name }: Creature): Promise<void> {
    this.modal().close();
    this.notices.offerUndo(await this.session().run(deleteCreature(id)), `Deleted ${name}.`);
  }
}
