import {
  afterRenderEffect,
  ChangeDetectionStrategy,
  Component,
  computed,
  ElementRef,
  inject,
  input,
  output,
} from '@angular/core';
import { leftOf } from '../../../domain/campaign/resources/resource-kind.js';
import { settleOwnDueDamage } from '../../../domain/campaign/workflows/own-state.js';
import { countOf, hitPointsOf, type RoundOfDamage } from '../../../domain/vitals.js';
import { Icon } from '../../ui/icon.js';
import { Notices } from '../../ui/notices.js';
import { deathSavesText, targetsText, totalText } from '../../ui/roll-words.js';
import type { CharacterPlay } from './character-play.js';
import type { PlayDialog } from './play-dialog.js';

/** One line of a character's own state. Each item opens the place to change it, and the line is absent while empty. */
@Component({
  selector: 'ts-state-strip',
  imports: [Icon],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'strip-row', role: 'group', '[attr.aria-label]': '"State of " + play().name()' },
  template: `
    @let status = play().status();
    @if (status.dueDamage; as due) {
      <button class="pill urgent" type="button" (click)="takeDue(due.amount, due.rounds)">
        <ts-icon name="bleeding" />{{ due.name }}: take {{ due.amount }}
      </button>
    }
    @for (text of reminders(); track text) {
      <button
        class="pill urgent"
        type="button"
        aria-haspopup="dialog"
        (click)="opened.emit({ kind: 'state' })"
      >
        <ts-icon name="warning" />{{ text }}
      </button>
    }
    @if (play().targets(); as targets) {
      <button
        class="pill"
        type="button"
        aria-haspopup="dialog"
        data-testid="target"
        [class.urgent]="targets.length > 0"
        (click)="opened.emit({ kind: 'targets' })"
      >
        <ts-icon name="target" /><span class="for-screen-readers">Target:</span>
        <span class="one-line">{{ targets.length > 0 ? targetsText(targets) : 'None' }}</span>
      </button>
    }
    @if (health(); as text) {
      <button
        class="pill"
        type="button"
        aria-haspopup="dialog"
        data-testid="own-health"
        (click)="opened.emit({ kind: 'health' })"
      >
        <ts-icon class="bad" name="health" /><span class="for-screen-readers">Health:</span>{{ text }}
      </button>
    }
    @if (health() || status.defence || marks().length > 0) {
      <button
        class="pill"
        type="button"
        aria-haspopup="dialog"
        data-testid="own-state"
        (click)="opened.emit({ kind: 'state' })"
      >
        <ts-icon class="muted" name="defence" /><span class="for-screen-readers">State:</span>{{ summary() }}
      </button>
    }
    @for (resource of play().resources(); track resource.id) {
      @let left = leftOf(resource);
      <button
        class="pill"
        type="button"
        aria-haspopup="dialog"
        (click)="opened.emit({ kind: 'resource', id: resource.id })"
      >
        <span class="muted one-line resource">{{ resource.name }}</span>&ngsp;
        <span [class.bad]="left <= 0"
          >{{ totalText(left) }}{{ resource.maximum ? '/' + resource.maximum : '' }}</span
        >
      </button>
    }
  `,
})
export class StateStrip {
  readonly play = input.required<CharacterPlay>();
  readonly opened = output<PlayDialog>();

  private readonly notices = inject(Notices);

  protected readonly targetsText = targetsText;
  protected readonly leftOf = leftOf;
  protected readonly totalText = totalText;

  protected readonly health = computed(() => {
    const { vitals, health, isInFight, defence } = this.play().status();
    const { maximum, temporary, damage } = vitals;
    if (maximum !== undefined) return `${hitPointsOf(vitals)}${temporary ? `+${temporary}` : ''}/${maximum}`;
    const { counters, healthName } = this.play().ruleset().fight;
    const untracked = counters.some(({ levels }) => levels) ? 'Unhurt' : healthName;
    const isInUse = isInFight || defence !== '' || this.play().resources().length > 0;
    const taken = damage > 0 ? `${damage} taken` : health || (isInUse ? untracked : '');
    return temporary ? `+${temporary} ${taken}`.trim() : taken;
  });

  /** The effects and counters that have no chip or button of their own. */
  protected readonly marks = computed(() => {
    const [{ vitals, effects }, chips] = [this.play().status(), this.play().chips()];
    const counters = this.play()
      .ruleset()
      .fight.counters.filter(({ key, levels, isChoice }) => !levels && !isChoice && countOf(vitals, key) > 0);
    return [
      ...counters.flatMap(({ key, name }) =>
        chips.some((chip) => chip.key === key) ? [] : `${name} ${countOf(vitals, key)}`,
      ),
      ...effects.flatMap(({ name, roundsLeft }) =>
        roundsLeft ? `${name} ${roundsLeft}` : chips.some((chip) => chip.name === name) ? [] : name,
      ),
    ];
  });

  protected readonly summary = computed(() =>
    [...this.marks(), this.play().status().defence].filter(Boolean).join(' · '),
  );

  protected readonly reminders = computed(() => {
    const {
      broken,
      saves: [save],
      isDying,
      vitals,
    } = this.play().status();
    return [
      ...(isDying ? [deathSavesText(vitals)] : []),
      ...(broken ? [`${broken.name} is broken`] : save ? [`Save DC ${save.difficulty}`] : []),
    ];
  });

  constructor() {
    const host = inject<ElementRef<HTMLElement>>(ElementRef).nativeElement;
    const news = computed(() =>
      [this.health(), this.reminders(), this.play().status().dueDamage?.amount].join(),
    );
    let shown: string | undefined;
    // What needs attention is at the start of the line, which the user may have scrolled out of view.
    afterRenderEffect(() => {
      if (news() !== (shown ?? news())) host.scrollLeft = 0;
      shown = news();
    });
  }

  protected async takeDue(amount: number, rounds: readonly RoundOfDamage[]): Promise<void> {
    this.notices.offerUndo(
      await this.play().run(settleOwnDueDamage(this.play().id, rounds, 'apply')),
      `${this.play().name()} took ${amount}.`,
    );
  }
}
