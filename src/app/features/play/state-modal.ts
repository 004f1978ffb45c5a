import { ChangeDetectionStrategy, Component, computed, signal } from '@angular/core';
import { modifiersOf } from '../../../domain/campaign/modifiers/chips.js';
import { leftOf } from '../../../domain/campaign/resources/resource-kind.js';
import {
  affectCharacter,
  endCondition,
  giveCondition,
} from '../../../domain/campaign/workflows/own-state.js';
import type { VitalsChange } from '../../../domain/vitals.js';
import { characterReminders } from '../../ui/character-reminders.js';
import { CounterField } from '../../ui/counter-field.js';
import { EffectList } from '../../ui/effect-list.js';
import { HealthBar } from '../../ui/health-bar.js';
import { Icon } from '../../ui/icon.js';
import { Modal } from '../../ui/modal.js';
import { Reminders } from '../../ui/reminders.js';
import { RestButtons } from '../../ui/rest-buttons.js';
import { totalText } from '../../ui/roll-words.js';
import { TextField } from '../../ui/text-field.js';
import { readWholeNumber } from '../../ui/whole-number.js';
import { PlayModal } from './play-modal.js';

/** All of a character's own state: health, conditions, counters, resources and modifiers, and its rests. */
@Component({
  selector: 'ts-state-modal',
  imports: [CounterField, EffectList, HealthBar, Icon, Modal, Reminders, RestButtons, TextField],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './state-modal.html',
})
export class StateModal extends PlayModal {
  protected readonly leftOf = leftOf;
  protected readonly totalText = totalText;
  protected defence = '';
  protected readonly typed = signal('');
  protected readonly rounds = signal('');
  protected readonly rules = computed(() => this.play().ruleset().fight);
  protected readonly counters = computed(() => this.rules().counters.filter(({ levels }) => !levels));
  protected readonly modifiers = computed(() => modifiersOf(this.play().session.state(), this.play().id));

  protected readonly offered = computed(() => {
    const tied = this.modifiers().filter(({ lifetime }) => lifetime === 'effect');
    return [
      ...new Set(
        [...this.rules().conditions, ...this.play().ruleset().play.usualModifiers, ...tied].map(
          ({ name }) => name,
        ),
      ),
    ];
  });

  protected readonly reminderActions = computed(() => {
    const { session, id } = this.play();
    return characterReminders(
      id,
      (command) => this.run(command),
      (requestIn) => {
        const request = requestIn(session.state());
        return this.submission.run(
          () => (request.ok ? session.roller.roll(request.value) : request),
          () => this.modal().close(),
        );
      },
    );
  });

  protected change(change: VitalsChange): Promise<void> {
    return this.run(affectCharacter(this.play().id, change));
  }

  protected end(effect: string): Promise<void> {
    return this.run(endCondition(this.play().id, effect));
  }

  protected give(name: string): Promise<void> {
    const isTimed = this.play().status().isInFight && this.rounds().trim() !== '';
    const duration = isTimed ? ({ edge: 'end', turns: readWholeNumber(this.rounds()) } as const) : undefined;
    return this.finish(
      giveCondition(this.play().id, name, duration),
      `${this.play().name()}: ${name.trim()}.`,
    );
  }
}
