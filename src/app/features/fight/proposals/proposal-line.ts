import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import type { Proposal } from '../../../../domain/campaign/encounter/queries/proposals.js';
import { Icon } from '../../../ui/icon.js';
import type { FightController } from '../controller/fight-controller.js';

/** What an attack would do to its target, with the buttons that apply, change or dismiss it. */
@Component({
  selector: 'ts-proposal-line',
  imports: [Icon],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { role: 'group', '[attr.aria-label]': 'proposal().source' },
  template: `
    @let each = proposal();
    @let proposals = fight().proposals;
    <div class="row">
      <p class="grow" data-testid="proposal" [class.muted]="each.state === 'miss'">{{ text() }}</p>
      @switch (each.state) {
        @case ('ready') {
          @if (each.hasFailedSave && !each.harm) {
            <button class="button primary" type="button" (click)="giveEffect()">Effect</button>
          } @else {
            <button class="button primary" type="button" (click)="proposals.apply([each])">Apply</button>
          }
        }
        @case ('needs-damage') {
          @if (each.roll.record.aim?.hasNoDamage) {
            <button class="button" type="button" (click)="giveEffect()">Effect</button>
          }
        }
        @case ('needs-roll') {
          <button class="button" type="button" (click)="proposals.roll(each)">Roll</button>
        }
        @case ('table') {
          <button
            class="button primary"
            type="button"
            (click)="fight().dialog.set({ kind: 'critical', id: each.target.id, proposal: each })"
          >
            Critical
          </button>
        }
      }
      @if (each.state !== 'table') {
        <button
          class="button quiet square"
          type="button"
          aria-label="Change"
          title="Change"
          (click)="fight().dialog.set({ kind: 'proposal', key: each.key })"
        >
          <ts-icon name="edit" />
        </button>
      }
      <button
        class="button quiet square"
        type="button"
        aria-label="Dismiss"
        title="Dismiss"
        (click)="proposals.dismiss([each])"
      >
        <ts-icon name="close" />
      </button>
    </div>
    <div class="strip-row">
      @for (option of switches(); track option.key) {
        <button
          class="pill"
          type="button"
          [attr.aria-pressed]="option.on"
          (click)="proposals.toggle(each, option)"
        >
          <ts-icon [name]="option.on ? 'check' : 'add'" />{{ option.label }}
        </button>
      }
    </div>
  `,
})
export class ProposalLine {
  readonly fight = input.required<FightController>();
  readonly proposal = input.required<Proposal>();

  protected readonly text = computed(() => proposalText(this.proposal()));
  protected readonly switches = computed(() => this.proposal().switches.filter(({ isShown }) => isShown));

  /** Settles the attack for all who were hit or failed its save, and goes on to the effect that they get. */
  protected async giveEffect(): Promise<void> {
    const [fight, { attack, target }] = [this.fight(), this.proposal()];
    const decided = fight.proposals
      .open()
      .filter((each) => each.attack === attack && each.state !== 'needs-roll');
    const others = decided.filter(({ hasFailedSave }) => hasFailedSave).map((each) => each.target.id);
    if ((await fight.proposals.apply(decided)).ok)
      fight.dialog.set({ kind: 'effect', id: target.id, others });
  }
}

export function proposalText({ source, text, state, roll: { record } }: Proposal): string {
  const isSave = record.save && !record.aim?.isAttack;
  return `${source}${isSave ? ':' : ''} ${text}${state === 'needs-damage' && !record.aim?.hasNoDamage ? ', damage to come' : ''}`;
}
