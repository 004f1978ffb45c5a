import { ChangeDetectionStrategy, Component, computed, input, model } from '@angular/core';
import type { Die } from '../../domain/dice/die.js';
import { describeDie } from '../../domain/rulesets/roll.js';
import { DieFace } from './die-face.js';
import { Icon } from './icon.js';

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
    @if (dice().length > shown().length) {
      <span class="muted small">{{ dice().length - shown().length }}<br />more</span>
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
      font-size: 0.7rem;
    }
    span {
      flex: none;
      padding-left: 4px;
      line-height: 1;
      text-align: center;
    }
  `,
})
export class DiceStrip {
  readonly dice = input.required<readonly Die[]>();
  readonly ruleset = input.required<string | undefined>();
  /** How many places there are. When the dice need more, those with a role are the ones shown. */
  readonly room = input(120);
  readonly explanation = model<string>();

  protected readonly shown = computed(() => {
    const dice = this.dice();
    const hasRole = ({ wild, added, removed, crit, fumble }: Die): number =>
      Number([wild, added, removed, crit, fumble].includes(true));
    const chosen = new Set(
      dice.length > this.room()
        ? dice.toSorted((a, b) => hasRole(b) - hasRole(a)).slice(0, this.room() - 1)
        : dice,
    );
    return dice
      .filter((die) => chosen.has(die))
      .map((die) => ({ die, role: `d${die.sides} shows ${die.face}. ${describeDie(die, this.ruleset())}` }));
  });

  protected explain(role: string): void {
    this.explanation.update((current) => (current === role ? undefined : role));
  }
}
