import {
  ChangeDetectionStrategy,
  Component,
  computed,
  inject,
  input,
  output,
  resource,
  linkedSignal,
  viewChild,
} from '@angular/core';
import { hasOtherGmAccess } from '../../../domain/campaign/roster/device-queries.js';
import { fail } from '../../../domain/result.js';
import { BackupFiles } from '../../data/campaigns/backup-files.js';
import { Campaigns, type CampaignSummary } from '../../data/campaigns/campaigns.js';
import { isShared } from '../../data/storage/rows.js';
import { lastBackupWords } from '../../ui/backup-words.js';
import { Icon } from '../../ui/icon.js';
import { Modal } from '../../ui/modal.js';
import { Notices } from '../../ui/notices.js';
import { Submission } from '../../ui/submission.js';
import { backupOutcomeWords, removalWords } from './removal-words.js';

/** Confirms removing a campaign. That cannot be undone, so the modal lists the losses and offers a backup. */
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
          @let outcome = files.outcome();
          <p class="muted">
            {{ outcome ? backupOutcomeWords(outcome) : lastBackupWords(summary().lastBackup) }}.
          </p>
        }
      </div>
      <footer class="stack">
        <p class="error" role="alert">{{ submission.problem()?.message }}</p>
        <div class="row wrapping">
          <button
            class="button grow"
            type="button"
            [class.primary]="words()?.losses?.length && !files.outcome()"
            (click)="backUp('save')"
          >
            <ts-icon name="save" />Save a backup
          </button>
          @if (files.canSend) {
            <button class="button grow" type="button" (click)="backUp('send')">
              <ts-icon name="share" />{{ files.isReady() ? 'It is ready: send it' : 'Send a backup' }}
            </button>
          }
        </div>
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

  private readonly campaigns = inject(Campaigns);
  private readonly notices = inject(Notices);
  private readonly modal = viewChild.required(Modal);

  private readonly session = resource({
    params: this.summary,
    loader: ({ params }) => this.campaigns.open(params.id),
  });

  /** The warnings assume the worst until this sync is done. Syncing also heals a server that lost data. */
  private readonly serverCheck = resource({
    params: () => this.session.value(),
    loader: ({ params }) => params.sync.refresh().then(() => true),
  });

  private readonly unsent = resource({
    params: () => ({ id: this.summary().id, isChecked: this.serverCheck.value() }),
    loader: ({ params }) => this.campaigns.unsent(params.id),
  });

  /** Keeps the last count while the next is loading, so that the text does not flicker. */
  private readonly shownUnsent = linkedSignal<number | undefined, number | undefined>({
    source: () => (this.unsent.hasValue() ? this.unsent.value() : undefined),
    computation: (count, previous) => count ?? previous?.value,
  });

  protected readonly lastBackupWords = lastBackupWords;
  protected readonly backupOutcomeWords = backupOutcomeWords;
  protected readonly files = new BackupFiles();
  protected readonly submission = new Submission();
  protected readonly name = computed(() => this.summary().campaign?.name ?? 'Joining…');

  protected readonly words = computed(() => {
    const [session, unsent] = [this.session.value(), this.shownUnsent()];
    if (this.session.isLoading() || unsent === undefined) return undefined;
    return removalWords({
      isShared: isShared(session?.seat()),
      isConfirmed: this.serverCheck.hasValue() && session?.sync.status().state === 'online',
      wasShared: !!session?.server(),
      isGm: !!session?.isGm(),
      hasWayBack: !!session && hasOtherGmAccess(session.state(), session.seat().token),
      unsent,
    });
  });

  protected backUp(way: 'save' | 'send'): Promise<void> {
    return this.submission.run(async () => {
      const session = await this.campaigns.open(this.summary().id);
      return session ? this.files[way](session) : fail('not-found', 'It has already been removed.');
    });
  }

  protected async remove(): Promise<void> {
    await this.submission.run(
      () => this.campaigns.remove(this.summary().id, this.shownUnsent() ?? 0),
      () => {
        this.modal().close();
        this.notices.tell('The campaign is removed from this device.');
      },
    );
    if (this.submission.problem()?.code !== 'unsent-changes') return;
    // A backup that was just saved lacks the new change.
    this.files.forget();
    this.unsent.reload();
  }
}
