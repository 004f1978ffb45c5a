import { ChangeDetectionStrategy, Component, computed, input, model } from '@angular/core';
import type { RollRecord } from '../../domain/campaign/commands/rolls.js';
import { describeDie } from '../../domain/rulesets/roll.js';
import { DieFace } from './die-face.js';
import { Icon } from './icon.js';

const MOST_SHOWN = 120;

/** A roll's dice in the order they fell. Each tells its role on hover, and through `explanation` on tap. */
@Component({
  selector: 'ts-dice-strip',
  imports: [DieFace, Icon],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    @for (item of shown(); track $index) {
      @if (item.die.added) {
        <ts-icon class="muted" name="link" />
      }
      <button type="button" [title]="item.role" [attr.aria-label]="item.role" (click)="explain(item.role)">
        <ts-die-face [die]="item.die" />
      </button>
    }
    @if (record().dice.length > shown().length) {
      <span class="muted">and {{ record().dice.length - shown().length }} more</span>
    }
  `,
  styles: `
    :host {
      display: flex;
      align-items: center;
    }
    button {
      display: grid;
      flex: none;
      width: var(--target);
      height: var(--target);
      place-items: center;
      border-radius: 8px;
    }
    ts-icon {
      margin-inline: -2px;
      font-size: 0.8rem;
    }
    span {
      flex: none;
    }
  `,
})
export class DiceStrip {
  readonly record = input.required<RollRecord>();
  readonly explanation = model<string>();

  protected readonly shown = computed(() => {
    const { dice, definition } = this.record();
    return dice.slice(0, MOST_SHOWN).map((die) => ({
      die,
      role: `d${die.sides} shows ${die.face}. ${describeDie(die, definition.ruleset)}`,
    }));
  });

  protected explain(role: string): void {
    this.explanation.update((current) => (current === role ? undefined : role));
  }
}
