import { ChangeDetectionStrategy, Component, computed, input, linkedSignal, output } from '@angular/core';
import { adjustmentFields, refuseSetting, TARGET, targetOf } from '../../../domain/rulesets/adjust.js';
import type { Field, Ruleset, Settings } from '../../../domain/rulesets/ruleset.js';
import type { RollController } from '../../data/session/roll-controller.js';
import { Modal } from '../../ui/modal.js';
import { SettingField, type SettingValue } from '../../ui/setting-field.js';
import { TargetField } from './target-field.js';

@Component({
  selector: 'ts-adjust-modal',
  imports: [SettingField, Modal, TargetField],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <ts-modal #modal heading="For the next roll" dismissal="any" (closed)="closed.emit()">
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
        <ts-target-field
          [ruleset]="ruleset()"
          [target]="target()"
          (targetChange)="set(targetField, $event)"
        />
        <label class="choice">
          <input
            #real
            type="checkbox"
            [checked]="roller().usesRealDice()"
            (change)="roller().usesRealDice.set(real.checked)"
          />
          <span>Real dice<small>You tap in the faces. This one stays on.</small></span>
        </label>
      </div>
      <footer class="row">
        <button class="button" type="button" (click)="roller().adjustments.set({}); modal.close()">
          Reset
        </button>
        <button class="button primary grow" type="button" (click)="modal.close()">Done</button>
      </footer>
    </ts-modal>
  `,
})
export class AdjustModal {
  readonly ruleset = input.required<Ruleset>();
  readonly roller = input.required<RollController>();
  readonly closed = output();

  protected readonly targetField = TARGET;
  protected readonly refuseSetting = refuseSetting;
  protected readonly fields = computed(() =>
    adjustmentFields(this.ruleset()).filter((field) => field !== TARGET),
  );
  protected readonly target = computed(() => targetOf({ adjustments: this.roller().adjustments() }));
  /** May hold a half-typed number, which `RollController.adjustments` never does. */
  protected readonly entered = linkedSignal(() => this.roller().adjustments());

  protected set(field: Field, value: SettingValue): void {
    const change = ({ [field.key]: before, ...others }: Settings): Settings =>
      value === undefined || value === field.initial ? others : { ...others, [field.key]: value };
    if (value !== undefined && refuseSetting(field, value)) this.entered.update(change);
    else this.roller().adjustments.update(change);
  }
}
