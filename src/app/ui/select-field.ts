import { ChangeDetectionStrategy, Component, input, model } from '@angular/core';

export interface Choice<Value extends string = string> {
  readonly value: Value;
  readonly label: string;
}

let made = 0;

@Component({
  selector: 'ts-select-field',
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'field' },
  template: `
    <label [for]="id">{{ label() }}</label>
    <select #select class="input" [id]="id" (change)="choose(select.selectedIndex)">
      @for (choice of choices(); track choice.value) {
        <option [selected]="choice.value === value()">{{ choice.label }}</option>
      }
    </select>
  `,
})
export class SelectField<Value extends string> {
  readonly label = input.required<string>();
  readonly choices = input.required<readonly Choice<Value>[]>();
  readonly value = model.required<Value>();

  protected readonly id = `select-${made++}`;

  protected choose(index: number): void {
    const choice = this.choices()[index];
    if (choice) this.value.set(choice.value);
  }
}
