import { ChangeDetectionStrategy, Component, input, linkedSignal, model, signal } from '@angular/core';
import { withPastedActions } from '../../../domain/campaign/bestiary/paste-actions.js';
import { SECTIONS, type CreatureAction, type Section } from '../../../domain/campaign/bestiary/stat-block.js';
import type { Problem } from '../../../domain/result.js';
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
        />
      }
    }
    <ts-text-field
      label="Paste actions or traits, each with its name first"
      field="pasted"
      kind="notes"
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
  readPasted(): void {
    if (!this.pasted().trim()) return;
    this.value.update((actions) =>
      withPastedActions(this.ruleset().id, actions, this.section(), this.pasted()),
    );
    this.pasted.set('');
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
