import { ChangeDetectionStrategy, Component, computed, input, model } from '@angular/core';
import { refuseSetting, TARGET } from '../../../domain/rulesets/adjust.js';
import type { Ruleset } from '../../../domain/rulesets/ruleset.js';
import { SettingField, type SettingValue } from '../../ui/setting-field.js';

export function validTarget(value: SettingValue): number | undefined {
  return refuseSetting(TARGET, value) ? undefined : Number(value);
}

@Component({
  selector: 'ts-target-field',
  imports: [SettingField],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <ts-setting-field
      [field]="field()"
      [value]="target()"
      [error]="problem()"
      (valueChange)="target.set($event)"
    />
    <div class="usual" role="group" aria-label="Usual targets">
      @for (usual of ruleset().usualTargets; track usual) {
        <button
          class="button"
          type="button"
          [class.chosen]="usual === target()"
          [attr.aria-pressed]="usual === target()"
          (click)="target.set(usual === target() ? undefined : usual)"
        >
          {{ usual }}
        </button>
      }
    </div>
  `,
})
export class TargetField {
  readonly ruleset = input.required<Ruleset>();
  /** May be a value that is refused, which `validTarget` leaves out. */
  readonly target = model.required<SettingValue>();

  protected readonly problem = computed(() => refuseSetting(TARGET, this.target() ?? 0)?.error.message);

  protected readonly field = computed(() => {
    const target = validTarget(this.target());
    const name = target === undefined ? undefined : this.ruleset().nameTarget?.(target);
    return name ? { ...TARGET, label: `${TARGET.label}: ${name}` } : TARGET;
  });
}
