import { Directive, input, output, viewChild } from '@angular/core';
import type { Command } from '../../../domain/campaign/command.js';
import { Sheet } from '../../ui/sheet.js';
import { Submission } from '../../ui/submission.js';
import type { Fight, FightDialog } from './fight.js';

/** What every sheet of the fight screen has. A failure stays in the sheet, with what was typed. */
@Directive()
export abstract class FightSheet {
  readonly fight = input.required<Fight>();
  readonly closed = output();

  protected readonly submission = new Submission();
  protected readonly sheet = viewChild.required(Sheet);

  protected run(command: Command, then?: () => void): Promise<void> {
    return this.submission.run(() => this.fight().session().run(command), then);
  }

  protected finish(command: Command): Promise<void> {
    return this.run(command, () => this.sheet().close());
  }

  protected goOnTo(dialog: FightDialog): void {
    this.sheet().close();
    this.fight().dialog.set(dialog);
  }
}
