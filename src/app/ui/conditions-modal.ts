import { ChangeDetectionStrategy, Component, input, output, viewChild } from '@angular/core';
import type { OpenCondition } from '../../domain/campaign/workflows/rest.js';
import type { Result } from '../../domain/result.js';
import { Modal } from './modal.js';
import { Submission } from './submission.js';

export interface ConditionsQuestion {
  readonly heading: string;
  readonly note: string;
  readonly confirm: string;
  readonly conditions: readonly (OpenCondition & { readonly label: string })[];
  save(ended: readonly OpenCondition[]): Promise<Result<unknown>>;
}

/** Confirms a rest or the end of a fight, and asks which conditions stay. All stay unless they are unticked. */
@Component({
  selector: 'ts-conditions-modal',
  imports: [Modal],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'contents' },
  template: `
    @let asked = question();
    <ts-modal dismissal="any" [heading]="asked.heading" (closed)="closed.emit()">
      <div class="stack">
        <p class="muted">{{ asked.note }}</p>
        @if (asked.conditions.length > 0) {
          <fieldset class="field">
            <legend>Which of these stay?</legend>
            @for (condition of asked.conditions; track condition) {
              <label class="choice">
                <input
                  #box
                  type="checkbox"
                  checked
                  (change)="box.checked ? ended.delete(condition) : ended.add(condition)"
                />
                <span>{{ condition.label }}</span>
              </label>
            }
          </fieldset>
        }
      </div>
      <footer class="stack">
        <p class="error" role="alert">{{ submission.problem()?.message }}</p>
        <button class="button primary" type="button" data-first-focus (click)="submit()">
          {{ asked.confirm }}
        </button>
      </footer>
    </ts-modal>
  `,
})
export class ConditionsModal {
  readonly question = input.required<ConditionsQuestion>();
  readonly closed = output();

  private readonly modal = viewChild.required(Modal);

  protected readonly ended = new Set<OpenCondition>();
  protected readonly submission = new Submission();

  protected submit(): Promise<void> {
    return this.submission.run(
      () => this.question().save([...this.ended]),
      () => this.modal().close(),
    );
  }
}
