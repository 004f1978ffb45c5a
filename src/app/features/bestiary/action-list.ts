import { ChangeDetectionStrategy, Component, input, linkedSignal, model, signal } from '@angular/core';
import { parseAction } from '../../../domain/campaign/bestiary/parse-action.js';
import { withPastedActions } from '../../../domain/campaign/bestiary/paste-actions.js';
import { SECTIONS, type CreatureAction, type Section } from '../../../domain/campaign/bestiary/stat-block.js';
import type { Problem, Result } from '../../../domain/result.js';
import type { Ruleset } from '../../../domain/rulesets/ruleset.js';
import { actionSummary, limitText, SECTION_NAMES } from '../../ui/action-words.js';
import { Icon } from '../../ui/icon.js';
import { SelectField } from '../../ui/select-field.js';
import { TextField } from '../../ui/text-field.js';
import { ActionFields } from './action-fields.js';

/** A creature's actions and traits in its form. They are pasted as printed, or typed as fields. */
@Component({
  selector: 'ts-action-list',
  imports: [ActionFields, Icon, SelectField, TextField],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'stack' },
  template: `
    @for (action of value(); track $index) {
      @let index = $index;
      <div class="row">
        <button
          class="button grow action"
          type="button"
          [attr.aria-expanded]="open() === index"
          (click)="open.set(open() === index ? undefined : index)"
        >
          <b>{{ action.name || 'New action' }}</b>&ngsp;<span class="muted small">{{
            describe(action)
          }}</span>
        </button>
        <button
          class="button quiet square muted"
          type="button"
          [attr.aria-label]="'Remove ' + action.name"
          (click)="remove(index)"
        >
          <ts-icon name="delete" />
        </button>
      </div>
      @if (open() === index) {
        <ts-action-fields
          class="card"
          [ruleset]="ruleset()"
          [path]="'actions.' + index"
          [problem]="problem()"
          [value]="action"
          (valueChange)="replace(index, $event)"
          (askedToRead)="readAgain(index, action)"
        />
      }
    }
    <ts-text-field
      label="Paste actions or traits, each with its name first"
      field="pasted"
      kind="notes"
      [problem]="pasteProblem()"
      [(value)]="pasted"
    />
    <div class="pair adding">
      <ts-select-field label="They are" [choices]="sections" [(value)]="section" />
      @if (pasted().trim()) {
        <button class="button chosen" type="button" (click)="readPasted()">Read them</button>
      } @else {
        <button class="button" type="button" (click)="addBlank()"><ts-icon name="add" />Type one</button>
      }
    </div>
  `,
})
export class ActionList {
  readonly ruleset = input.required<Ruleset>();
  readonly value = model.required<readonly CreatureAction[]>();
  readonly problem = input<Problem>();

  protected readonly sections = SECTIONS.map((value) => ({ value, label: SECTION_NAMES[value] }));
  protected readonly section = signal<Section>('action');
  protected readonly pasteProblem = signal<Problem | undefined>(undefined);
  protected readonly pasted = signal('');
  /** The action whose fields are shown. An error opens the one that it names. */
  protected readonly open = linkedSignal<Problem | undefined, number | undefined>({
    source: this.problem,
    computation: (problem, before) => {
      const [, index] = /^actions\.(\d+)/.exec(problem?.field ?? '') ?? [];
      return index ? Number(index) : before?.value;
    },
  });

  protected describe(action: CreatureAction): string {
    const section = action.section === 'action' ? '' : SECTION_NAMES[action.section];
    return [section, actionSummary(this.ruleset(), action) || 'Text only', limitText(action)]
      .filter(Boolean)
      .join(' · ');
  }

  /** The form also calls this before it saves, so that pasted text is never lost. */
  readPasted(): Result<unknown> {
    const read = withPastedActions(this.ruleset().id, this.value(), this.section(), this.pasted());
    this.pasteProblem.set(read.ok ? undefined : read.error);
    if (read.ok) this.value.set(read.value);
    if (read.ok) this.pasted.set('');
    return read;
  }

  /** Gives an action the figures of its text. Its fields close, so that its summary shows the result. */
  protected readAgain(index: number, action: CreatureAction): void {
    const { section, name, text, uses, cost } = action;
    this.replace(index, { uses, cost, ...parseAction(this.ruleset().id, { section, name, text }) });
    this.open.set(undefined);
  }

  protected addBlank(): void {
    this.open.set(this.value().length);
    this.value.update((actions) => [...actions, { section: this.section(), name: '', text: '' }]);
  }

  protected replace(index: number, action: CreatureAction): void {
    this.value.update((actions) => actions.with(index, action));
  }

  protected remove(index: number): void {
    this.open.set(undefined);
    this.value.update((actions) => actions.toSpliced(index, 1));
  }
}
