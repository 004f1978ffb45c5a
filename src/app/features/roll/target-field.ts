import { ChangeDetectionStrategy, Component, computed, input, linkedSignal, model } from '@angular/core';
import { refuseSetting, TARGET } from '../../../domain/rulesets/adjust.js';
import type { Ruleset } from '../../../domain/rulesets/ruleset.js';
import { SettingField, type SettingValue } from '../../ui/setting-field.js';

@Component({
  selector: 'ts-target-field',
  imports: [SettingField],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <ts-setting-field
      [field]="field()"
      [value]="entered()"
      [error]="problem()"
      (valueChange)="enter($event)"
    />
    <div class="usual" role="group" aria-label="Usual targets">
      @for (usual of ruleset().usualTargets; track usual) {
        <button
          class="button"
          type="button"
          [class.chosen]="usual === target()"
          [attr.aria-pressed]="usual === target()"
          (click)="enter(usual === target() ? undefined : usual)"
        >
          {{ usual }}
        </button>
      }
    </div>
  `,
})
export class TargetField {
  readonly ruleset = input.required<Ruleset>();
  readonly target = model.required<number | undefined>();

  /** May hold a half-typed number, which `target` never does. */
  protected readonly entered = linkedSignal<SettingValue>(() => this.target());
  protected readonly problem = computed(() => refuseSetting(TARGET, this.entered() ?? 0)?.error.message);

  protected readonly field = computed(() => {
    const target = this.target();
    const name = target === undefined ? undefined : this.ruleset().nameTarget?.(target);
    return name ? { ...TARGET, label: `${TARGET.label}: ${name}` } : TARGET;
  });

  protected enter(value: SettingValue): void {
    this.entered.set(value);
    if (!this.problem()) this.target.set(value as number | undefined);
  }
}
