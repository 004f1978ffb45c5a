import { Directive, input, output, viewChild } from '@angular/core';
import type { Command } from '../../../../domain/changes/command.js';
import { Modal } from '../../../ui/modal.js';
import { Submission } from '../../../ui/submission.js';
import type { FightController, FightDialog } from '../controller/fight-controller.js';

/** The base class of the fight screen's modals. On failure a modal stays open and keeps its input. */
@Directive()
export abstract class FightModal {
  readonly fight = input.required<FightController>();
  readonly closed = output();

  protected readonly submission = new Submission();
  protected readonly modal = viewChild.required(Modal);

  protected run(command: Command, then?: () => void): Promise<void> {
    return this.submission.run(() => this.fight().session().run(command), then);
  }

  protected finish(command: Command): Promise<void> {
    return this.run(command, () => this.modal().close());
  }

  protected goOnTo(dialog: FightDialog): void {
    this.modal().close();
    this.fight().dialog.set(dialog);
  }
}
