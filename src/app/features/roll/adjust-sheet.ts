import {
  ChangeDetectionStrategy,
  Component,
  computed,
  input,
  linkedSignal,
  model,
  output,
} from '@angular/core';
import { adjustmentFields, refuseSetting } from '../../../domain/rulesets/adjust.js';
import type { Field, Ruleset, Settings } from '../../../domain/rulesets/ruleset.js';
import { SettingField } from '../../ui/setting-field.js';
import { Sheet } from '../../ui/sheet.js';

@Component({
  selector: 'ts-adjust-sheet',
  imports: [SettingField, Sheet],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <ts-sheet #sheet heading="For the next roll" dismissal="any" (closed)="closed.emit()">
      <div class="stack">
        @for (field of fields(); track field.key) {
          @let value = entered()[field.key] ?? field.initial;
          <ts-setting-field
            [field]="field"
            [value]="value"
            [error]="refuseSetting(field, value)?.error?.message"
            (valueChange)="set(field, $event)"
          />
        }
        <div class="row">
          <button class="button" type="button" (click)="adjustments.set({}); sheet.close()">Reset</button>
          <button class="button primary grow" type="button" (click)="sheet.close()">Done</button>
        </div>
      </div>
    </ts-sheet>
  `,
})
export class AdjustSheet {
  readonly ruleset = input.required<Ruleset>();
  readonly adjustments = model.required<Settings>();
  readonly closed = output();

  protected readonly fields = computed(() => adjustmentFields(this.ruleset()));
  /** May hold a half-typed number, which `adjustments` never does. */
  protected readonly entered = linkedSignal(() => this.adjustments());
  protected readonly refuseSetting = refuseSetting;

  protected set(field: Field, value: number | boolean): void {
    const change = (settings: Settings): Settings => ({ ...settings, [field.key]: value });
    if (refuseSetting(field, value)) this.entered.update(change);
    else this.adjustments.update(change);
  }
}
