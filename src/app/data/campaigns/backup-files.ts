import { computed, signal } from '@angular/core';
import { fail, ok, type Result } from '../../../domain/result.js';
import { canSendFiles, fileNameOf, saveFile, sendFile } from '../../device/files.js';
import type { CampaignSession } from '../session/campaign-session.js';
import { injectBackups } from './inject-backups.js';

/** How a backup file left the app. Browsers do not report whether a download was kept. */
export interface BackupOutcome {
  readonly how: 'download-started' | 'handed-over';
  readonly fileName: string;
}

/** Writes a backup file, and downloads or shares it. Construct this class in an injection context. */
export class BackupFiles {
  private readonly backups = injectBackups();
  private readonly unsent = signal<File | undefined>(undefined);

  readonly canSend = canSendFiles();
  readonly isWriting = signal(false);
  readonly outcome = signal<BackupOutcome | undefined>(undefined);

  /** Whether a file awaits a second tap, because the user activation expired while it was being written. */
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

  /** Discards the last backup file and its outcome. Call this when the campaign has changed since. */
  forget(): void {
    this.outcome.set(undefined);
    this.unsent.set(undefined);
  }

  /** Resolves to no file if a write is already in progress, as after a double tap. */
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
