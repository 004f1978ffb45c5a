import {
  ChangeDetectionStrategy,
  Component,
  computed,
  input,
  output,
  signal,
  viewChild,
  type ElementRef,
} from '@angular/core';
import type { Campaign } from '../../../domain/campaign/roster/campaign-kind.js';
import { defineFormula, type FormulaInput } from '../../../domain/campaign/sheet/formula.js';
import { editFormulas } from '../../../domain/campaign/sheet/sheet-commands.js';
import { sheetOf } from '../../../domain/campaign/sheet/sheet-queries.js';
import { completeExpression, optionsFor } from '../../../domain/rulesets/form.js';
import type { Ruleset } from '../../../domain/rulesets/ruleset.js';
import type { CampaignSession } from '../../data/session/campaign-session.js';
import { Modal } from '../../ui/modal.js';
import { Submission } from '../../ui/submission.js';

/** Unsaved input by skill id. It outlives the modal, so that closing the modal loses nothing. */
const unsaved = new Map<string, string>();

/** Every skill's expression on one page, for copying a paper sheet or going up a level. */
@Component({
  selector: 'ts-formulas-modal',
  imports: [Modal],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <ts-modal heading="Set all rolls" (closed)="closed.emit()">
      <form #form id="formulas" class="stack" (submit)="$event.preventDefault(); submit()">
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
                [attr.aria-describedby]="problem ? 'error-' + skill.id : null"
                [name]="skill.id"
                [value]="unsaved.get(skill.id) ?? ''"
                (input)="unsaved.set(skill.id, field.value)"
                (blur)="check()"
                (keydown.enter)="$event.preventDefault(); focusAfter(field)"
              />
            </label>
            @if (problem) {
              <p class="error small" role="alert" [id]="'error-' + skill.id">{{ problem }}</p>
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
    </ts-modal>
  `,
})
export class FormulasModal {
  readonly session = input.required<CampaignSession>();
  readonly character = input.required<string>();
  readonly closed = output();

  private readonly modal = viewChild.required(Modal);
  private readonly form = viewChild.required<ElementRef<HTMLFormElement>>('form');
  /** The input as of the last blur, so that no error shows while the user is typing. */
  private readonly texts = signal(new Map(unsaved));

  private readonly typed = computed(() => {
    const formulas = this.skills().flatMap(({ id, formula }): [string, FormulaInput][] => {
      const text = this.texts().get(id)?.trim();
      if (!text) return [];
      const expression = completeExpression(this.ruleset(), text, formula.expression);
      return [[id, { expression, options: optionsFor(this.ruleset(), expression, formula.options) }]];
    });
    return new Map(formulas);
  });

  protected readonly unsaved = unsaved;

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

  protected check(): void {
    this.texts.set(new Map(unsaved));
  }

  protected focusAfter(field: HTMLInputElement): void {
    const controls = [...(field.form?.elements ?? [])] as HTMLElement[];
    controls[controls.indexOf(field) + 1]?.focus();
  }

  protected async submit(): Promise<void> {
    this.check();
    const [wrong] = this.problems().keys();
    if (wrong) return (this.form().nativeElement.elements.namedItem(wrong) as HTMLElement).focus();
    await this.submission.run(
      () => this.session().run(editFormulas(this.typed())),
      () => {
        for (const { id } of this.skills()) unsaved.delete(id);
        this.modal().close();
      },
    );
  }
}
