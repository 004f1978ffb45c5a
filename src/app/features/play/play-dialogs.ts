import { ChangeDetectionStrategy, Component, inject, input, output, type OnInit } from '@angular/core';
import { ConditionsModal, type ConditionsQuestion } from '../../ui/conditions-modal.js';
import { Notices } from '../../ui/notices.js';
import { restQuestion } from '../../ui/rest-question.js';
import type { CharacterPlay } from './character-play.js';
import { CounterModal } from './counter-modal.js';
import { ModifierForm } from './modifier-form.js';
import { OwnHealthModal } from './own-health-modal.js';
import type { PlayDialog } from './play-dialog.js';
import { ResourceForm } from './resource-form.js';
import { ResourceModal } from './resource-modal.js';
import { StateModal } from './state-modal.js';
import { TargetModal } from './target-modal.js';

/** Shows one of the modals about a character. Each dialog needs a new instance of this component. */
@Component({
  selector: 'ts-play-dialogs',
  imports: [
    ConditionsModal,
    CounterModal,
    ModifierForm,
    OwnHealthModal,
    ResourceForm,
    ResourceModal,
    StateModal,
    TargetModal,
  ],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'contents' },
  template: `
    @let shown = dialog();
    @switch (shown.kind) {
      @case ('state') {
        <ts-state-modal [play]="play()" (opened)="opened.emit($event)" (closed)="closed.emit()" />
      }
      @case ('health') {
        <ts-own-health-modal [play]="play()" (closed)="closed.emit()" />
      }
      @case ('targets') {
        <ts-target-modal [play]="play()" (closed)="closed.emit()" />
      }
      @case ('counter') {
        <ts-counter-modal [play]="play()" [key]="shown.key" (closed)="closed.emit()" />
      }
      @case ('resource') {
        <ts-resource-modal
          [play]="play()"
          [resourceId]="shown.id"
          (opened)="opened.emit($event)"
          (closed)="closed.emit()"
        />
      }
      @case ('resource-form') {
        <ts-resource-form [play]="play()" [resourceId]="shown.id" (closed)="closed.emit()" />
      }
      @case ('modifier-form') {
        <ts-modifier-form [play]="play()" [modifierId]="shown.id" (closed)="closed.emit()" />
      }
    }
    @if (question) {
      <ts-conditions-modal [question]="question" (closed)="closed.emit()" />
    }
  `,
})
export class PlayDialogs implements OnInit {
  readonly play = input.required<CharacterPlay>();
  readonly dialog = input.required<PlayDialog>();
  readonly opened = output<PlayDialog>();
  readonly closed = output();

  private readonly notices = inject(Notices);

  protected question: ConditionsQuestion | undefined;

  ngOnInit(): void {
    const [play, dialog] = [this.play(), this.dialog()];
    if (dialog.kind === 'rest')
      this.question = restQuestion(play.session.state(), [play.id], dialog.length, async (command, text) =>
        this.notices.offerUndo(await play.run(command), text),
      );
  }
}
