import { ChangeDetectionStrategy, Component, computed, input, linkedSignal, model } from '@angular/core';
import type { Field } from '../../domain/rulesets/ruleset.js';
import { readSum } from './whole-number.js';

/** Only a field without an initial value can be left empty. */
export type SettingValue = number | boolean | undefined;

/** One field that a ruleset describes, as a switch or a stepper. */
@Component({
  selector: 'ts-setting-field',
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    @let setting = field();
    @if (setting.kind === 'switch') {
      <label class="choice">
        <input #box type="checkbox" [checked]="value()" (change)="value.set(box.checked)" />
        <span
          >{{ setting.label }}<small>{{ setting.help }}</small></span
        >
      </label>
    } @else {
      <div class="field">
        <label [for]="setting.key">{{ setting.label }}</label>
        <div class="row">
          @for (step of steps().down; track step) {
            <button
              class="button"
              type="button"
              data-repeatable
              [attr.aria-label]="setting.label + ': ' + -step + ' less'"
              (click)="stepBy(step)"
            >
              −{{ -step }}
            </button>
          }
          <input
            #typed
            class="input"
            autocomplete="off"
            [id]="setting.key"
            [attr.inputmode]="setting.min < 0 ? null : 'numeric'"
            [value]="text()"
            [placeholder]="setting.initial === undefined ? 'None' : ''"
            [attr.aria-invalid]="!!error()"
            [attr.aria-describedby]="setting.key + '-help ' + setting.key + '-error'"
            (focus)="typed.select()"
            (input)="type(typed.value)"
          />
          @for (step of steps().up; track step) {
            <button
              class="button"
              type="button"
              data-repeatable
              [attr.aria-label]="setting.label + ': ' + step + ' more'"
              (click)="stepBy(step)"
            >
              +{{ step }}
            </button>
          }
        </div>
        <p class="muted small" [id]="setting.key + '-help'">{{ setting.help }}</p>
        <p class="error" role="alert" [id]="setting.key + '-error'">{{ error() }}</p>
      </div>
    }
  `,
})
export class SettingField {
  readonly field = input.required<Field>();
  readonly value = model.required<SettingValue>();
  readonly error = input<string>();

  /** Keeps the text exactly as typed, even while it is not a valid number. */
  protected readonly text = linkedSignal<SettingValue, string>({
    source: this.value,
    computation: (value, before) =>
      before && Object.is(readSum(before.value), value) ? before.value : `${value ?? ''}`,
  });

  protected readonly steps = computed(() => {
    const field = this.field();
    return field.kind === 'integer' && field.min < 0
      ? { down: [-10, -1], up: [1, 10] }
      : { down: [-1], up: [1] };
  });

  protected type(text: string): void {
    this.text.set(text);
    const isLeftEmpty = text.trim() === '' && this.field().initial === undefined;
    this.value.set(isLeftEmpty ? undefined : readSum(text));
  }

  protected stepBy(step: number): void {
    const field = this.field();
    if (field.kind !== 'integer') return;
    const from = Number.isNaN(Number(this.value())) ? (field.initial ?? 0) : Number(this.value());
    this.value.set(Math.min(field.max, Math.max(field.min, from + step)));
  }
}
