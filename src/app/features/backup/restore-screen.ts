import { ChangeDetectionStrategy, Component, inject, signal } from '@angular/core';
import { Router, RouterLink } from '@angular/router';
import type { Result } from '../../../domain/result.js';
import type { BackupSummary } from '../../data/campaigns/backups.js';
import { injectBackups } from '../../data/campaigns/inject-backups.js';
import { requestPersistentStorage } from '../../device/persistent-storage.js';
import { FilePicker } from '../../ui/file-picker.js';
import { Icon } from '../../ui/icon.js';
import { Notices } from '../../ui/notices.js';
import { ProgressBar, type Progress } from '../../ui/progress-bar.js';
import { Submission } from '../../ui/submission.js';

interface Checked {
  readonly file: File;
  readonly summary: BackupSummary;
}

@Component({
  selector: 'ts-restore-screen',
  imports: [FilePicker, Icon, ProgressBar, RouterLink],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'single-task' },
  template: `
    <header>
      <a class="button quiet square" routerLink="/" aria-label="All campaigns"><ts-icon name="back" /></a>
    </header>
    <main>
      <div class="empty" role="status">
        <ts-icon name="save" />
        @if (checked()?.summary; as found) {
          <p class="eyebrow">
            {{ found.role === 'gm' ? 'A GM’s' : 'A player’s' }} backup of {{ dateOf(found.madeAt) }}
          </p>
          <h1>{{ found.name }}</h1>
          <p>
            It holds {{ found.rolls }} {{ found.rolls === 1 ? 'roll' : 'rolls' }} and
            {{ found.changes }} other changes.
          </p>
          @if (!found.isKnown) {
            <p>
              The campaign will be on this device only, until you join it with a link to your seat or a
              recovery code.
            </p>
          } @else if (found.fresh > 0) {
            <p>
              This device takes {{ found.fresh }} of them. They are merged in, and nothing newer is
              overwritten. Restore only a file that you trust.
            </p>
          } @else {
            <p>
              There is nothing in it for this device to add. What was changed since stays so, and what was
              deleted is under Deleted items on the Table tab.
            </p>
          }
          @if (found.rejected > 0) {
            <p>
              <strong class="accent"
                >It leaves out {{ found.rejected }} that concern members and devices, or that the file’s owner
                had no right to make.</strong
              >
            </p>
          }
          @if (found.withheld > 0) {
            <p>
              <strong class="accent"
                >This device has a player’s seat, and leaves out {{ found.withheld }} secret ones. Keep the
                file.</strong
              >
            </p>
          }
        } @else {
          <h1>Restore a backup</h1>
          <p>Choose or drop a file that ends in .tableside.txt. It is checked before anything is stored.</p>
        }
      </div>
      <div class="stack">
        @if (progress(); as going) {
          <ts-progress-bar [progress]="going" />
        }
        <p class="error" role="alert">{{ submission.problem()?.message }}</p>
        <ts-file-picker
          [label]="checked() ? 'Choose another file' : 'Choose a file'"
          [isMain]="!checked()"
          (picked)="check($event)"
        />
        @if (checked(); as ready) {
          <button
            class="button primary"
            type="button"
            [disabled]="ready.summary.isKnown && ready.summary.fresh === 0"
            (click)="restore(ready)"
          >
            Restore
          </button>
        }
      </div>
    </main>
  `,
})
export class RestoreScreen {
  private readonly backups = injectBackups();
  private readonly router = inject(Router);
  private readonly notices = inject(Notices);

  protected readonly submission = new Submission();
  protected readonly checked = signal<Checked | undefined>(undefined);
  protected readonly progress = signal<Progress | undefined>(undefined);

  protected dateOf(time: number): string {
    return new Date(time).toLocaleDateString(undefined, { dateStyle: 'long' });
  }

  protected check(file: File): Promise<void> {
    return this.submission.run(
      async () => {
        this.checked.set(undefined);
        const backups = await this.backups;
        return this.showing('Checking', (report) => backups.check(file, report));
      },
      (summary) => this.checked.set({ file, summary }),
    );
  }

  protected async restore({ file, summary }: Checked): Promise<void> {
    const backups = await this.backups;
    await this.submission.run(
      () => this.showing('Restoring', (report) => backups.restore(file, summary, report)),
      async () => {
        void requestPersistentStorage();
        await this.router.navigate(['/campaign', summary.campaign, 'roll'], { replaceUrl: true });
        this.notices.tell(`${summary.name} is restored.`);
      },
    );
  }

  private showing<T>(
    label: string,
    work: (report: (share: number) => void) => Promise<Result<T>>,
  ): Promise<Result<T>> {
    this.progress.set({ label, share: 0 });
    return work((share) => this.progress.set({ label, share })).finally(() => this.progress.set(undefined));
  }
}
