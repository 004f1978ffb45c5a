import { computed, signal } from '@angular/core';
import { fail, ok, type Result } from '../../../domain/result.js';
import { canSendFiles, fileNameOf, saveFile, sendFile } from '../../device/files.js';
import type { CampaignSession } from '../session/campaign-session.js';
import { injectBackups } from './inject-backups.js';

/** All that the app can know of a backup file: no browser says whether a download was kept. */
export interface BackupOutcome {
  readonly how: 'download-started' | 'handed-over';
  readonly fileName: string;
}

/** Makes a backup and gets it off the page, by a download or the share sheet. Create it in an injection context. */
export class BackupFiles {
  private readonly backups = injectBackups();
  private readonly unsent = signal<File | undefined>(undefined);

  readonly canSend = canSendFiles();
  readonly isWriting = signal(false);
  readonly outcome = signal<BackupOutcome | undefined>(undefined);

  /** Making the file took too long for the browser to count the tap, so sending it takes another. */
  readonly isReady = computed(() => this.unsent() !== undefined);

  async save(session: CampaignSession): Promise<Result<void>> {
    const file = await this.write(session);
    if (!file.ok) return file;
    if (!file.value) return ok(undefined);
    saveFile(file.value);
    return this.note(session, { how: 'download-started', fileName: file.value.name });
  }

  async send(session: CampaignSession): Promise<Result<void>> {
    const ready = this.unsent();
    const file = ready ? ok(ready) : await this.write(session);
    if (!file.ok) return file;
    if (!file.value) return ok(undefined);
    const sent = await sendFile(file.value);
    this.unsent.set(sent === 'failed' && !ready ? file.value : undefined);
    if (sent === 'sent') return this.note(session, { how: 'handed-over', fileName: file.value.name });
    return sent === 'failed' && ready
      ? fail('cannot-send', 'This browser cannot send the file. Save it instead.')
      : ok(undefined);
  }

  /** Call when the campaign has changed since the last file was made. */
  forget(): void {
    this.outcome.set(undefined);
    this.unsent.set(undefined);
  }

  /** Gives no file for a second tap. */
  private async write(session: CampaignSession): Promise<Result<File | undefined>> {
    if (this.isWriting()) return ok(undefined);
    this.isWriting.set(true);
    const name = fileNameOf(session.campaign()?.name ?? '', '.tableside.txt');
    return this.backups
      .then((backups) => backups.write(session, name))
      .finally(() => this.isWriting.set(false));
  }

  private async note({ id }: CampaignSession, outcome: BackupOutcome): Promise<Result<void>> {
    this.outcome.set(outcome);
    return ok(await (await this.backups).noteBackup(id));
  }
}
