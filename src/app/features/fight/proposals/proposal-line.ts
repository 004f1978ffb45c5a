import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import type { Proposal } from '../../../../domain/campaign/encounter/queries/proposals.js';
import { needsEffect } from '../../../../domain/campaign/workflows/settle-proposals.js';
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
      @if (needsEffect(each)) {
        <button class="button primary" type="button" (click)="giveEffect()">Effect</button>
      } @else if (
        each.state === 'ready' || (each.state === 'needs-damage' && each.roll.record.aim?.hasNoDamage)
      ) {
        <button class="button primary" type="button" (click)="proposals.apply([each])">Apply</button>
      } @else if (each.state === 'needs-roll') {
        <button class="button" type="button" (click)="proposals.roll(each)">Roll</button>
      } @else if (each.state === 'table') {
        <button
          class="button primary"
          type="button"
          (click)="fight().dialog.set({ kind: 'critical', id: each.target.id, proposal: each })"
        >
          Critical
        </button>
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

  protected readonly needsEffect = needsEffect;
  protected readonly text = computed(() => proposalText(this.proposal()));
  protected readonly switches = computed(() => this.proposal().switches.filter(({ isShown }) => isShown));

  /** The effect is for all whom the attack has left nothing else to decide about. */
  protected giveEffect(): void {
    const [fight, { attack, target }] = [this.fight(), this.proposal()];
    const proposals = fight.proposals
      .open()
      .filter((each) => each.attack === attack && each.state !== 'needs-roll' && !each.harm);
    fight.dialog.set({ kind: 'effect', id: target.id, proposals });
  }
}

export function proposalText({
  source,
  text,
  state,
  harm,
  action,
  consequence,
  roll: { record },
}: Proposal): string {
  const isAttack = record.aim?.isAttack === true;
  const notes = [
    state === 'needs-damage' && !record.aim?.hasNoDamage && 'damage to come',
    consequence,
    isAttack && state !== 'miss' && action?.save && `then a ${action.save.ability} save`,
  ];
  const sum = text.includes(' + ') ? ` = ${harm?.damage}` : '';
  return [`${source}${record.save && !isAttack ? ':' : ''} ${text}${sum}`, ...notes.filter(Boolean)].join(
    ', ',
  );
}
