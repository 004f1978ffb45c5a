import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import type { FightController } from '../controller/fight-controller.js';

/** All that *Apply all* would deal, by target, since the rows of the order may be out of view. */
@Component({
  selector: 'ts-proposal-summary',
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { role: 'group', 'aria-label': 'All proposals' },
  template: `
    @let decided = fight().proposals.decided();
    <p class="small" tabindex="0" data-testid="summary">
      @for (line of lines(); track line.id) {
        <span [class.bad]="line.isGrave"
          ><b>{{ line.label }}</b> {{ line.text }}</span
        >&ngsp;
      }
    </p>
    <div class="row">
      <button class="button" type="button" (click)="fight().proposals.dismiss(decided)">Dismiss all</button>
      <button class="button primary grow" type="button" (click)="fight().proposals.apply(decided)">
        Apply all {{ decided.length }}
      </button>
    </div>
  `,
})
export class ProposalSummary {
  readonly fight = input.required<FightController>();

  protected readonly lines = computed(() => {
    const fight = this.fight();
    const [open, decided] = [fight.proposals.open(), fight.proposals.decided()];
    return fight.combatants().flatMap(({ id, label }) => {
      const own = decided.filter(({ target }) => target.id === id);
      const isWaiting = open.some(({ target, state }) => target.id === id && state === 'needs-roll');
      const results = own.map(({ harm, state }) =>
        state === 'miss' ? 'missed' : harm?.wound ? 'a wound' : `${harm?.damage ?? 0}`,
      );
      const consequence = own.findLast((each) => each.consequence)?.consequence;
      const text = [...results, consequence, isWaiting && 'has yet to roll'].filter(Boolean).join(', ');
      return text ? { id, label, text, isGrave: consequence !== undefined } : [];
    });
  });
}
