import { ChangeDetectionStrategy, Component, computed, input, linkedSignal, model } from '@angular/core';
import { chainsOf, type Die } from '../../domain/dice/die.js';
import { describeDie } from '../../domain/rulesets/roll.js';
import { DieFace } from './die-face.js';
import { Icon } from './icon.js';

/** A roll's dice, each linked to the die that added it. A tap describes a die in `explanation`. */
@Component({
  selector: 'ts-dice-strip',
  imports: [DieFace, Icon],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    @for (item of shown(); track $index) {
      @if (item.isLinked) {
        <ts-icon class="muted" name="link" />
      }
      <button type="button" [title]="item.role" [attr.aria-label]="item.role" (click)="explain(item.role)">
        <ts-die-face [die]="item.die" />
      </button>
    }
    @if (dice().length > shown().length) {
      <button class="more muted small" type="button" (click)="expanded.set(true)">
        {{ dice().length - shown().length }} more
      </button>
    }
  `,
})
export class DiceStrip {
  readonly dice = input.required<readonly Die[]>();
  readonly ruleset = input.required<string | undefined>();
  /** How many dice fit. If there are more, wild, added, removed, crit and fumble dice have priority. */
  readonly room = input(120);
  readonly explanation = model<string>();

  protected readonly expanded = linkedSignal({ source: this.dice, computation: () => false });

  protected readonly shown = computed(() => {
    const chains = chainsOf(this.dice());
    const room = this.expanded() || this.dice().length <= this.room() ? Infinity : this.room() - 1;
    const hasRole = (chain: Die[]): number =>
      Number(
        chain.some(({ wild, added, removed, crit, fumble }) =>
          [wild, added, removed, crit, fumble].includes(true),
        ),
      );
    const chosen = new Set(
      chains
        .toSorted((a, b) => hasRole(b) - hasRole(a))
        .flat()
        .slice(0, room),
    );
    const role = (die: Die): string => `d${die.sides} shows ${die.face}. ${describeDie(die, this.ruleset())}`;
    return chains.flatMap((chain) =>
      chain
        .filter((die) => chosen.has(die))
        .map((die, index) => ({ die, isLinked: index > 0, role: role(die) })),
    );
  });

  protected explain(role: string): void {
    this.explanation.update((current) => (current === role ? undefined : role));
  }
}
