import {
  ChangeDetectionStrategy,
  Component,
  computed,
  inject,
  input,
  output,
  resource,
  signal,
  viewChild,
} from '@angular/core';
import { hasOtherWayIn } from '../../../domain/campaign/commands/roster.js';
import { andThen, fail, ok, type Result } from '../../../domain/result.js';
import { Campaigns, type CampaignSummary } from '../../data/campaigns.js';
import { isShared } from '../../data/rows.js';
import { injectBackups } from '../../data/inject-backups.js';
import { fileNameOf, saveFile } from '../../device/files.js';
import { lastBackupWords } from '../../ui/backup-words.js';
import { Icon } from '../../ui/icon.js';
import { Notices } from '../../ui/notices.js';
import { Modal } from '../../ui/modal.js';
import { Submission } from '../../ui/submission.js';
import { removalWords, type Stakes } from './removal-words.js';

/** There is no undo for this, so it says first what would be lost, and offers a backup. */
@Component({
  selector: 'ts-remove-modal',
  imports: [Icon, Modal],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <ts-modal class="split" dismissal="any" heading="Remove this campaign?" (closed)="closed.emit()">
      <div class="stack" role="status" tabindex="0">
        <h3>{{ name() }}</h3>
        @if (words(); as said) {
          @for (loss of said.losses; track loss) {
            <p class="bad">
              <ts-icon name="warning" />&ngsp;<strong>{{ loss }}</strong>
            </p>
          }
          <p>{{ said.afterwards }}</p>
          <p class="muted">
            {{ isSaved() ? 'The backup is with your downloads' : lastBackupWords(summary().lastBackup) }}.
          </p>
        }
      </div>
      <footer class="stack">
        <p class="error" role="alert">{{ submission.problem()?.message }}</p>
        <button
          class="button"
          type="button"
          [class.primary]="words()?.losses?.length && !isSaved()"
          (click)="backUp()"
        >
          <ts-icon name="save" />Save a backup
        </button>
        <button class="button danger" type="button" [disabled]="!words()" (click)="remove()">
          <ts-icon name="delete" />Remove from this device
        </button>
      </footer>
    </ts-modal>
  `,
})
export class RemoveModal {
  readonly summary = input.required<CampaignSummary>();
  readonly closed = output();

  private readonly backups = injectBackups();
  private readonly campaigns = inject(Campaigns);
  private readonly notices = inject(Notices);
  private readonly modal = viewChild.required(Modal);

  private readonly stakes = resource({
    params: this.summary,
    loader: async ({ params: { id } }): Promise<Stakes> => {
      const session = await this.campaigns.open(id);
      const unsent = await this.campaigns.unsent(id);
      return {
        isShared: isShared(session?.seat()),
        wasShared: !!session?.server(),
        isGm: !!session?.isGm(),
        hasWayBack: !!session && hasOtherWayIn(session.state(), session.seat().token),
        unsent,
      };
    },
  });

  protected readonly lastBackupWords = lastBackupWords;
  protected readonly submission = new Submission();
  protected readonly isSaved = signal(false);
  protected readonly name = computed(() => this.summary().campaign?.name ?? 'Joining…');
  protected readonly words = computed(() =>
    this.stakes.hasValue() ? removalWords(this.stakes.value()) : undefined,
  );

  protected backUp(): Promise<void> {
    const { id } = this.summary();
    return this.submission.run(
      async (): Promise<Result<void>> => {
        const session = await this.campaigns.open(id);
        if (!session) return fail('not-found', 'It has already been removed.');
        const file = await (await this.backups).write(session, fileNameOf(this.name(), '.tableside.txt'));
        return andThen(file, (written) => ok(saveFile(written)));
      },
      async () => {
        this.isSaved.set(true);
        await (await this.backups).noteBackup(id);
      },
    );
  }

  protected async remove(): Promise<void> {
    await this.submission.run(
      () => this.campaigns.remove(this.summary().id, this.stakes.value()?.unsent ?? 0),
      () => {
        this.modal().close();
        this.notices.tell('The campaign is removed from this device.');
      },
    );
    if (this.submission.problem()?.code !== 'unsent-changes') return;
    // A backup that was just saved lacks the new change.
    this.isSaved.set(false);
    this.stakes.reload();
  }
}
