import {
  ChangeDetectionStrategy,
  Component,
  computed,
  input,
  output,
  signal,
  viewChild,
} from '@angular/core';
import { editFormulas } from '../../../domain/campaign/commands/sheet.js';
import type { Campaign, Skill } from '../../../domain/campaign/entities.js';
import { defineFormula, type FormulaInput } from '../../../domain/campaign/formula.js';
import { sheetOf } from '../../../domain/campaign/queries.js';
import { fail } from '../../../domain/result.js';
import { completeExpression, optionsFor } from '../../../domain/rulesets/form.js';
import type { Ruleset } from '../../../domain/rulesets/ruleset.js';
import type { CampaignSession } from '../../data/campaign-session.js';
import { Sheet } from '../../ui/sheet.js';
import { Submission } from '../../ui/submission.js';

/** Every skill's expression on one page, for copying a paper sheet or going up a level. */
@Component({
  selector: 'ts-formulas-sheet',
  imports: [Sheet],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <ts-sheet heading="Set all rolls" (closed)="closed.emit()">
      <form id="formulas" class="stack" (submit)="$event.preventDefault(); submit()">
        <p class="muted small">
          Type over the ones that change{{ ruleset().takesBareBonus ? '. The bonus alone is enough' : '' }}.
        </p>
        @for (skill of skills(); track skill.id) {
          @let problem = problems().get(skill.id);
          <div>
            <label class="row">
              <span class="grow">{{ skill.name }}</span>
              <input
                #field
                class="input"
                autocomplete="off"
                autocapitalize="off"
                autocorrect="off"
                spellcheck="false"
                enterkeyhint="next"
                [placeholder]="skill.formula.expression"
                [attr.aria-invalid]="!!problem"
                [attr.aria-describedby]="problem ? skill.id : null"
                (change)="type(skill, field.value)"
                (keydown.enter)="$event.preventDefault(); focusAfter(field)"
              />
            </label>
            @if (problem) {
              <p class="error small" role="alert" [id]="skill.id">{{ problem }}</p>
            }
          </div>
        } @empty {
          <p>This character has no skills yet.</p>
        }
      </form>
      <footer class="stack">
        <p class="error" role="alert">{{ submission.problem()?.message }}</p>
        <button class="button primary" type="submit" form="formulas">Save rolls</button>
      </footer>
    </ts-sheet>
  `,
  styles: `
    :host {
      display: contents;
    }
    .stack {
      gap: 6px;
    }
    .input {
      flex: none;
      width: 8.5rem;
    }
  `,
})
export class FormulasSheet {
  readonly session = input.required<CampaignSession>();
  readonly character = input.required<string>();
  readonly closed = output();

  private readonly sheet = viewChild.required(Sheet);
  private readonly typed = signal<ReadonlyMap<string, FormulaInput>>(new Map());

  protected readonly submission = new Submission();
  protected readonly ruleset = computed(() => this.session().ruleset() as Ruleset);
  protected readonly skills = computed(() =>
    sheetOf(this.session().state(), this.character()).flatMap(({ skills }) => skills),
  );

  protected readonly problems = computed(() => {
    const checked = [...this.typed()].map(
      ([id, formula]) => [id, defineFormula(this.session().campaign() as Campaign, formula)] as const,
    );
    return new Map(checked.flatMap(([id, result]) => (result.ok ? [] : [[id, result.error.message]])));
  });

  protected type({ id, formula }: Skill, text: string): void {
    const expression = completeExpression(this.ruleset(), text, formula.expression);
    const typed = new Map(this.typed()).set(id, {
      expression,
      options: optionsFor(this.ruleset(), expression, formula.options),
    });
    if (text.trim() === '') typed.delete(id);
    this.typed.set(typed);
  }

  protected focusAfter(field: HTMLInputElement): void {
    const controls = [...(field.form?.elements ?? [])] as HTMLElement[];
    controls[controls.indexOf(field) + 1]?.focus();
  }

  protected submit(): Promise<void> {
    const marked = fail('invalid-expression', 'Nothing is saved yet: mend the marked rolls above.');
    return this.submission.run(
      () => (this.problems().size > 0 ? marked : this.session().run(editFormulas(this.typed()))),
      () => this.sheet().close(),
    );
  }
}
