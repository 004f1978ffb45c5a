import {
  ChangeDetectionStrategy,
  Component,
  computed,
  inject,
  input,
  linkedSignal,
  output,
  signal,
} from '@angular/core';
import { SRD_EDITIONS, srdSource, type Source } from '../../../interchange/import/credit.js';
import { LibraryUpdates, OPEN5E_HOST } from '../../data/library/library-updates.js';
import { MonsterLibrary } from '../../data/library/monster-library.js';
import { CreditLines } from '../../ui/credit-lines.js';
import { FilePicker } from '../../ui/file-picker.js';
import { Icon } from '../../ui/icon.js';
import { Modal } from '../../ui/modal.js';
import { ProgressBar, type Progress } from '../../ui/progress-bar.js';

const LISTED_WARNINGS = 100;

/** Fetches the SRD monsters, reads them from files, and removes them. */
@Component({
  selector: 'ts-library-modal',
  imports: [CreditLines, FilePicker, Icon, Modal, ProgressBar],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './library-modal.html',
})
export class LibraryModal {
  /** The campaign's edition. */
  readonly edition = input.required<string>();
  readonly closed = output();

  private readonly library = inject(MonsterLibrary);
  protected readonly updates = inject(LibraryUpdates);

  protected readonly host = OPEN5E_HOST;
  protected readonly editions = SRD_EDITIONS;
  protected readonly chosen = linkedSignal(
    () => SRD_EDITIONS.find((each) => each === this.edition()) ?? '2014',
  );
  protected readonly source = computed(() => srdSource(this.chosen()));
  /** The set whose removal waits for a second tap, since it cannot be undone offline. */
  protected readonly removing = signal('');
  protected readonly warnings = computed(() => this.updates.warnings().slice(0, LISTED_WARNINGS));

  protected readonly sets = computed(() => {
    const { entries = [], downloads = [] } = this.library.contents() ?? {};
    const sets = new Map<string, { source: Source; count: number; total?: number }>();
    for (const { source } of entries) {
      const total = downloads.find((each) => each.source === source.id)?.bookmark?.total;
      sets.set(source.id, { source, count: (sets.get(source.id)?.count ?? 0) + 1, total });
    }
    return [...sets.values()];
  });

  protected readonly credits = computed(() =>
    [this.source(), ...this.sets().map(({ source }) => source)].map(({ credit }) => credit),
  );

  protected readonly action = computed(() => {
    const set = this.sets().find(({ source }) => source.id === this.source().id);
    return set ? (set.total ? 'Get the rest' : 'Get them again') : 'Get the SRD monsters';
  });

  protected readonly progress = computed((): Progress | undefined => {
    const progress = this.updates.progress();
    if (!progress) return undefined;
    const { done, total, isRetrying } = progress;
    const count = total ? `${done} of ${total} monsters` : 'Starting';
    return { label: isRetrying ? `${count}. No answer, trying again.` : count, share: total && done / total };
  });

  protected remove({ id }: Source): void {
    if (this.removing() === id) void this.updates.remove(id);
    this.removing.set(this.removing() === id ? '' : id);
  }
}
