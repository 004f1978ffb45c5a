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
import { hasAttributes, rollsAttribute, sheetOf } from '../../../domain/campaign/sheet/sheet-queries.js';
import type { SkillGroup } from '../../../domain/campaign/sheet/skill-group-kind.js';
import type { Skill } from '../../../domain/campaign/sheet/skill-kind.js';
import { completeExpression, optionsFor } from '../../../domain/rulesets/form.js';
import type { Ruleset } from '../../../domain/rulesets/ruleset.js';
import type { CampaignSession } from '../../data/session/campaign-session.js';
import { Modal } from '../../ui/modal.js';
import { Submission } from '../../ui/submission.js';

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
          {{
            hasAttributes()
              ? 'A skill that has its attribute’s dice is untrained, and follows the attribute.'
              : ''
          }}
        </p>
        @for (skill of skills(); track skill.id) {
          @let problem = problems().get(skill.id);
          <div>
            <label class="row" [class.attribute]="!('group' in skill)">
              <span class="grow">{{ skill.name }}</span>
              <input
                #field
                class="input"
                autocomplete="off"
                autocapitalize="off"
                autocorrect="off"
                spellcheck="false"
                enterkeyhint="next"
                [placeholder]="placeholderOf(skill)"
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
  private readonly texts = signal(new Map<string, string>());

  private readonly typed = computed(() => {
    const formulas = this.skills().flatMap(({ id, formula }): [string, FormulaInput][] => {
      const text = this.texts().get(id)?.trim();
      if (!text) return [];
      const expression = completeExpression(this.ruleset(), text, formula.expression);
      return [[id, { expression, options: optionsFor(this.ruleset(), expression, formula.options) }]];
    });
    return new Map(formulas);
  });

  /** What is typed, by skill or group. It is gone once the modal closes. */
  protected readonly unsaved = new Map<string, string>();

  protected readonly submission = new Submission();
  protected readonly ruleset = computed(() => this.session().ruleset() as Ruleset);
  protected readonly hasAttributes = computed(() => hasAttributes(this.session().state()));
  protected readonly skills = computed(() =>
    sheetOf(this.session().state(), this.character()).flatMap(({ group, skills }): (Skill | SkillGroup)[] =>
      group && this.hasAttributes() ? [group, ...skills] : [...skills],
    ),
  );

  protected readonly problems = computed(() => {
    const checked = [...this.typed()].map(
      ([id, formula]) => [id, defineFormula(this.session().campaign() as Campaign, formula)] as const,
    );
    return new Map(checked.flatMap(([id, result]) => (result.ok ? [] : [[id, result.error.message]])));
  });

  protected check(): void {
    this.texts.set(new Map(this.unsaved));
  }

  /** An untrained skill shows the attribute that has just been typed for it. */
  protected placeholderOf(skill: Skill | SkillGroup): string {
    const group =
      'group' in skill &&
      this.session()
        .state()
        .get('skillGroup', skill.group ?? '');
    return (
      (group && rollsAttribute(skill, group) && this.typed().get(group.id)?.expression) ||
      skill.formula.expression
    );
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
      () => this.modal().close(),
    );
  }
}
