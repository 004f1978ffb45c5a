import { ChangeDetectionStrategy, Component, computed, input, model } from '@angular/core';
import type { Problem } from '../../domain/result.js';

let made = 0;

/** A labelled text input. It shows `problem` only if the problem names this field. */
@Component({
  selector: 'ts-text-field',
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'field' },
  template: `
    <label [for]="id" [class.required]="kind() === 'name'">{{ label() }}</label>
    @if (kind() === 'notes') {
      <textarea
        #notes
        class="input"
        rows="3"
        [id]="id"
        [value]="value()"
        [attr.aria-invalid]="!!error()"
        [attr.aria-describedby]="id + '-error'"
        (input)="value.set(notes.value)"
      ></textarea>
    } @else {
      <input
        #line
        class="input"
        autocomplete="off"
        autocorrect="off"
        spellcheck="false"
        [id]="id"
        [required]="kind() === 'name'"
        [attr.autocapitalize]="kind() === 'code' ? 'off' : 'words'"
        [attr.inputmode]="kind() === 'number' ? 'numeric' : null"
        [placeholder]="placeholder()"
        [attr.list]="suggestions().length > 0 ? id + '-list' : null"
        [value]="value()"
        [attr.aria-invalid]="!!error()"
        [attr.aria-describedby]="id + '-error'"
        (input)="value.set(line.value)"
      />
      @if (suggestions().length > 0) {
        <datalist [id]="id + '-list'">
          @for (each of suggestions(); track each) {
            <option [value]="each"></option>
          }
        </datalist>
      }
    }
    <p class="error small" role="alert" [id]="id + '-error'">{{ error() }}</p>
  `,
})
export class TextField {
  readonly label = input.required<string>();
  readonly field = input.required<string>();
  readonly value = model.required<string>();
  readonly kind = input<'name' | 'words' | 'number' | 'code' | 'notes'>('code');
  readonly placeholder = input('');
  readonly suggestions = input<readonly string[]>([]);
  readonly problem = input<Problem>();

  protected readonly id = `text-${made++}`;
  protected readonly error = computed(() => {
    const problem = this.problem();
    return problem?.field === this.field() ? problem.message : '';
  });
}
