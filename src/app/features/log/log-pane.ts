import {
  ChangeDetectionStrategy,
  Component,
  computed,
  effect,
  input,
  linkedSignal,
  signal,
  untracked,
  viewChild,
  type ElementRef,
} from '@angular/core';
import { RouterLink } from '@angular/router';
import { linkedRolls } from '../../../domain/campaign/rolls/linked-rolls.js';
import type { CampaignSession } from '../../data/session/campaign-session.js';
import { LogReader, type LogFilter } from '../../data/session/log-reader.js';
import { Icon } from '../../ui/icon.js';
import { LogRow } from './log-row.js';

/** The time range of a date input's day in the local time zone. A day need not be 24 hours long. */
function periodOf(day: string): LogFilter['period'] {
  if (day === '') return undefined;
  const start = new Date(`${day}T00:00`);
  return [start.getTime(), start.setDate(start.getDate() + 1)];
}

/** By campaign. The filters outlast a change of tab, but not the next start, when they would hide new rolls. */
const keptFilters = new Map<string, { readonly character: string; readonly day: string }>();

@Component({
  selector: 'ts-log-pane',
  imports: [RouterLink, Icon, LogRow],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './log-pane.html',
})
export class LogPane {
  readonly session = input.required<CampaignSession>();

  private readonly list = viewChild.required<ElementRef<HTMLElement>>('list');

  protected readonly reader = computed(() => new LogReader(this.session().rolls));
  protected readonly characters = computed(() => this.session().state().list('character'));
  protected readonly character = linkedSignal(() => keptFilters.get(this.session().id)?.character ?? '');
  protected readonly day = linkedSignal(() => keptFilters.get(this.session().id)?.day ?? '');
  protected readonly entries = computed(() =>
    linkedRolls(this.session().state(), this.reader().entries()).map((rolls) => ({
      id: rolls[0]?.id ?? '',
      rolls,
    })),
  );
  protected readonly openId = signal<string | undefined>(undefined);
  protected readonly scrolled = signal(false);

  constructor() {
    effect((onCleanup) => onCleanup(this.reader().close));
    effect(() => {
      const [reader, filter] = [
        this.reader(),
        { character: this.character() || undefined, period: periodOf(this.day()) },
      ];
      keptFilters.set(this.session().id, { character: this.character(), day: this.day() });
      untracked(() => void this.turn(reader.showNewest(filter)));
    });
    effect(() => {
      const [reader, isReading] = [this.reader(), this.scrolled() || this.openId() !== undefined];
      untracked(() => reader.setReading(isReading));
    });
  }

  protected toggle(id: string): void {
    this.openId.update((open) => (open === id ? undefined : id));
  }

  protected async turn(turning: Promise<void>): Promise<void> {
    await turning;
    this.openId.set(undefined);
    this.list().nativeElement.scrollTop = 0;
  }
}
