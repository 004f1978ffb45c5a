import {
  afterRenderEffect,
  ChangeDetectionStrategy,
  Component,
  computed,
  DestroyRef,
  effect,
  ElementRef,
  inject,
  input,
  untracked,
} from '@angular/core';
import { RouterLink } from '@angular/router';
import { currentEncounter } from '../../../domain/campaign/encounter/queries/current-encounter.js';
import {
  ONLOOKER,
  turnOrderOf,
  type CombatantView,
} from '../../../domain/campaign/encounter/queries/turn-order.js';
import { isStruck } from '../../../domain/campaign/rolls/logged-roll.js';
import { jointTotalOf } from '../../../domain/campaign/rolls/roll-record.js';
import type { CampaignSession } from '../../data/session/campaign-session.js';
import { keepAwake } from '../../device/wake-lock.js';
import { HealthBar } from '../../ui/health-bar.js';
import { Icon } from '../../ui/icon.js';
import { Notices } from '../../ui/notices.js';
import { NumberedName } from '../../ui/numbered-name.js';
import { deathSavesText, subjectOf, totalText } from '../../ui/roll-words.js';

/** A screen for the whole group. It reads the state as `ONLOOKER`, so even a GM's device shows no secrets. */
@Component({
  selector: 'ts-table-display',
  imports: [HealthBar, Icon, NumberedName, RouterLink],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './table-display.html',
})
export class TableDisplay {
  readonly session = input.required<CampaignSession>();

  protected readonly totalText = totalText;
  protected readonly canFillScreen = document.fullscreenEnabled;

  protected readonly turns = computed(() => {
    const state = this.session().state();
    const encounter = currentEncounter(state);
    return encounter && turnOrderOf(state, encounter, ONLOOKER);
  });

  protected readonly roll = computed(() => {
    const state = this.session().state();
    const latest = this.session()
      .rolls.recent()
      .find(({ visibility }) => visibility === 'public');
    if (!latest || isStruck(state, latest)) return undefined;
    const { record, author } = latest;
    const who = record.character?.name ?? state.get('member', author)?.name;
    return { who, subject: subjectOf(record), total: totalText(jointTotalOf(record)) };
  });

  constructor() {
    const host = inject<ElementRef<HTMLElement>>(ElementRef).nativeElement;
    const notices = inject(Notices);
    keepAwake(() => true);
    // Dismiss every notice and announcement, since a GM's notice may name a hidden combatant.
    effect(() => notices.current() && untracked(() => notices.dismiss()));
    effect(() => notices.spoken().length > 0 && notices.spoken.set([]));
    const now = computed(() => this.turns()?.now?.id);
    afterRenderEffect(
      () => now() && host.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'center' }),
    );
    inject(DestroyRef).onDestroy(() => document.fullscreenElement && void document.exitFullscreen());
  }

  protected marksOf({ isDying, vitals, defeated, marks }: CombatantView): string {
    const dying = isDying && vitals ? [deathSavesText(vitals)] : [];
    return (defeated ? [dying[0] ?? 'Defeated'] : [...dying, ...marks]).join(' · ');
  }

  protected async toggleFullScreen(): Promise<void> {
    await (document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen());
  }
}
