import { ChangeDetectionStrategy, Component, computed, inject, input } from '@angular/core';
import { switchChip } from '../../../domain/campaign/modifiers/chip-commands.js';
import type { Chip } from '../../../domain/campaign/modifiers/chips.js';
import { Icon } from '../../ui/icon.js';
import { Notices } from '../../ui/notices.js';
import type { CharacterPlay } from './character-play.js';

/** A character's modifiers, each switched with one tap. Those that came by themselves are first, so that they are seen. */
@Component({
  selector: 'ts-chip-strip',
  imports: [Icon],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'strip-row', role: 'group', 'aria-label': 'Modifiers' },
  template: `
    @for (chip of chips(); track chip.key) {
      <button class="pill" type="button" [attr.aria-pressed]="chip.on" (click)="toggle(chip)">
        <ts-icon [name]="chip.on ? 'check' : 'add'" />
        <span class="one-line">{{ chip.name }}</span>&ngsp;<span>{{ chip.value }}</span>
        @if (chip.saved?.lifetime === 'next-roll') {
          &ngsp;<small>once</small>
        }
      </button>
    }
  `,
})
export class ChipStrip {
  readonly play = input.required<CharacterPlay>();

  private readonly notices = inject(Notices);

  protected readonly chips = computed(() =>
    this.play()
      .chips()
      .filter(({ isChoice }) => !isChoice)
      .sort((a, b) => Number(!!a.saved && !a.during) - Number(!!b.saved && !b.during)),
  );

  protected async toggle(chip: Chip): Promise<void> {
    if (chip.isTargets) return this.play().session.roller.switchChip(this.play().id, chip);
    this.notices.check(await this.play().run(switchChip(this.play().id, chip, !chip.on)));
  }
}
