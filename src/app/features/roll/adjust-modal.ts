import {
  ChangeDetectionStrategy,
  Component,
  computed,
  inject,
  input,
  output,
  signal,
  viewChild,
  ElementRef,
  type OnInit,
} from '@angular/core';
import { adjustmentFields, refuseSetting, TARGET } from '../../../domain/rulesets/adjust.js';
import type { Field, Ruleset, Settings } from '../../../domain/rulesets/ruleset.js';
import type { RollController } from '../../data/session/roll-controller.js';
import { Icon } from '../../ui/icon.js';
import { Modal } from '../../ui/modal.js';
import { SettingField, type SettingValue } from '../../ui/setting-field.js';
import { TargetField } from './target-field.js';

@Component({
  selector: 'ts-adjust-modal',
  imports: [Icon, SettingField, Modal, TargetField],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <ts-modal heading="For the next roll" dismissal="any" (closed)="closed.emit()">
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
          [target]="entered()[targetField.key]"
          (targetChange)="set(targetField, $event)"
        />
        <label class="choice">
          <input
            #real
            type="checkbox"
            [checked]="roller().usesRealDice()"
            (change)="roller().setRealDice(real.checked)"
          />
          <span>Real dice<small>You tap in the faces. This one stays on.</small></span>
        </label>
        @if (offersModifier()) {
          <button class="button" type="button" (click)="modal().close(); askedModifier.emit()">
            <ts-icon name="add" />Named modifier, or extra dice
          </button>
        }
      </div>
      <footer class="row">
        <button class="button" type="button" (click)="roller().adjustments.set({}); modal().close()">
          Reset
        </button>
        <button class="button primary grow" type="button" (click)="finish()">Done</button>
      </footer>
    </ts-modal>
  `,
})
export class AdjustModal implements OnInit {
  readonly ruleset = input.required<Ruleset>();
  readonly roller = input.required<RollController>();
  readonly offersModifier = input(false);
  readonly askedModifier = output();
  readonly closed = output();

  private readonly host = inject<ElementRef<HTMLElement>>(ElementRef).nativeElement;

  protected readonly modal = viewChild.required(Modal);
  protected readonly targetField = TARGET;
  protected readonly refuseSetting = refuseSetting;
  protected readonly fields = computed(() =>
    adjustmentFields(this.ruleset()).filter((field) => field !== TARGET),
  );
  /** May hold a value that is refused, which `RollController.adjustments` never does. */
  protected readonly entered = signal<Settings>({});

  ngOnInit(): void {
    this.entered.set(this.roller().adjustments());
  }

  /** A refused value also takes back the valid start of it, such as the 1 of `1d4`. */
  protected set(field: Field, value: SettingValue): void {
    const withValue =
      (to: SettingValue) =>
      ({ [field.key]: before, ...others }: Settings): Settings =>
        to === undefined || to === field.initial ? others : { ...others, [field.key]: to };
    this.entered.update(withValue(value));
    this.roller().adjustments.update(withValue(refuseSetting(field, value) ? undefined : value));
  }

  protected finish(): void {
    const refused = adjustmentFields(this.ruleset()).find(
      (field) => field.key in this.entered() && refuseSetting(field, this.entered()[field.key]),
    );
    if (refused) this.host.querySelector<HTMLElement>(`#${refused.key}`)?.focus();
    else this.modal().close();
  }
}
