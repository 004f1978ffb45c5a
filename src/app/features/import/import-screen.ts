import {
  ChangeDetectionStrategy,
  Component,
  computed,
  inject,
  input,
  linkedSignal,
  resource,
  signal,
  untracked,
} from '@angular/core';
import { RouterLink } from '@angular/router';
import { CommandBatch } from '../../../domain/campaign/command-batch.js';
import { allowNegativeModifiers } from '../../../domain/campaign/roster/campaign-commands.js';
import type { Result } from '../../../domain/result.js';
import { importAll, planImport } from '../../../interchange/import/import-plan.js';
import {
  COLUMN_ROLES,
  negativeSkillsIn,
  type ColumnRole,
  type Imported,
} from '../../../interchange/import/imported.js';
import type { CampaignSession, StoredAction } from '../../data/session/campaign-session.js';
import { FilePicker } from '../../ui/file-picker.js';
import { Icon } from '../../ui/icon.js';
import { Notices } from '../../ui/notices.js';
import { ProgressBar } from '../../ui/progress-bar.js';
import { Submission } from '../../ui/submission.js';
import { TextField } from '../../ui/text-field.js';
import { ImportPreview } from './import-preview.js';
import { readInWorker } from './read-in-worker.js';

interface Source {
  readonly file: Blob;
  readonly name?: string;
  readonly columns?: readonly ColumnRole[];
}

@Component({
  selector: 'ts-import-screen',
  imports: [FilePicker, Icon, ImportPreview, ProgressBar, RouterLink, TextField],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './import-screen.html',
})
export class ImportScreen {
  readonly session = input.required<CampaignSession>();
  /** A query parameter: the id of the character from whose menu the import was opened. */
  readonly character = input<string>();

  private readonly notices = inject(Notices);

  protected readonly roles = Object.entries(COLUMN_ROLES);
  protected readonly submission = new Submission();
  protected readonly source = signal<Source | undefined>(undefined);
  protected readonly allowsNegatives = signal(false);
  protected readonly saving = signal(false);
  protected readonly done = signal<StoredAction | undefined>(undefined);

  protected readonly reading = resource({
    params: this.source,
    loader: ({ params: { file, columns }, abortSignal }) =>
      readInWorker(file, { ruleset: this.session().campaign()?.ruleset, columns }, abortSignal),
  });

  /** Keeps the last result while the file is reread with corrected columns, to keep the form visible. */
  protected readonly result = linkedSignal<Result<Imported> | undefined, Result<Imported> | undefined>({
    source: this.reading.value,
    computation: (value, before) => value ?? (untracked(this.source)?.columns ? before?.value : undefined),
  });

  protected readonly found = computed(() => {
    const result = this.result();
    return result?.ok ? result.value : undefined;
  });

  private readonly fileName = computed(() => this.source()?.name);
  /** The file name without its extension or the " (1)" that browsers add to a repeated download. */
  protected readonly characterName = linkedSignal(
    () => this.fileName()?.replace(/( \(\d+\))?\.\w+$/, '') ?? '',
  );

  /** The character from whose menu the import was opened. A file with one character is imported into it. */
  private readonly origin = computed(() =>
    this.session()
      .state()
      .get('character', this.character() ?? ''),
  );
  protected readonly asNpcs = linkedSignal(() => untracked(this.origin)?.audience === 'gm');
  protected readonly hasTarget = computed(
    () => this.origin() !== undefined && this.found()?.creatures.length === 1,
  );
  private readonly choices = computed(() => ({
    characterName: this.characterName(),
    into: this.character(),
    asNpcs: this.asNpcs(),
  }));

  protected readonly offersNpcs = computed(
    () =>
      this.session().isGm() &&
      !this.hasTarget() &&
      this.found()?.creatures.some(({ kind }) => kind === 'character'),
  );

  protected readonly needsName = computed(
    () => !this.hasTarget() && this.found()?.creatures.some(({ name }) => name === ''),
  );

  protected readonly negatives = computed(() => {
    const found = this.found();
    return found && !this.session().campaign()?.allowNegativeModifiers ? negativeSkillsIn(found) : 0;
  });

  protected readonly plan = computed(() => {
    const found = this.found();
    if (!found || this.done()) return undefined;
    const context = this.session().commandContext();
    const batch = new CommandBatch(context);
    if (this.allowsNegatives()) batch.run(allowNegativeModifiers(true));
    return planImport(found, this.choices(), { ...context, state: batch.state });
  });

  /** The counts to show beside the import button, since on a phone the preview is out of sight. */
  protected readonly summary = computed(() => {
    const { items = [], warnings = [] } = this.plan() ?? {};
    const count = (wanted: string): number => items.filter(({ outcome }) => outcome === wanted).length;
    const counts = {
      new: count('new'),
      updated: count('updated'),
      'not read': warnings.length + (this.found()?.warnings.length ?? 0),
    };
    return Object.entries(counts)
      .flatMap(([word, number]) => (number > 0 ? `${number} ${word}` : []))
      .join(', ');
  });

  protected readonly buttonText = computed(() => {
    if (this.plan()?.drafts?.length) return 'Import';
    const isNameless = this.needsName() && !this.characterName().trim();
    return isNameless ? 'Say whose skills these are' : 'Nothing new to import';
  });

  protected take(file: Blob, name?: string): void {
    this.done.set(undefined);
    this.allowsNegatives.set(false);
    this.submission.problem.set(undefined);
    this.source.set({ file, name });
  }

  protected takeText(text: string): void {
    if (text.trim() !== '') this.take(new Blob([text]));
    else this.source.set(undefined);
  }

  /** Gives a column a role. Any other column that had this role becomes ignored. */
  protected setRole(index: number, role: string): void {
    const columns = this.found()?.columns?.map((column, place) =>
      place === index ? (role as ColumnRole) : column.role === role ? 'ignored' : column.role,
    );
    this.source.update((source) => source && { ...source, columns });
  }

  protected import(found: Imported): Promise<void> {
    const session = this.session();
    const save = async (): Promise<Result<StoredAction>> => {
      // The import blocks the main thread, so let the progress bar render first.
      await new Promise((resolve) => setTimeout(resolve, 30));
      const ruled =
        this.allowsNegatives() && this.negatives() > 0
          ? await session.run(allowNegativeModifiers(true))
          : undefined;
      return ruled?.ok === false ? ruled : session.run(importAll(found, this.choices()));
    };
    return this.submission.run(
      () => {
        this.saving.set(true);
        return save().finally(() => this.saving.set(false));
      },
      (done) => this.done.set(done),
    );
  }

  protected undo(done: StoredAction): Promise<void> {
    return this.submission.run(
      () => done.undo(),
      () => {
        this.done.set(undefined);
        this.notices.tell('The import is undone.');
      },
    );
  }
}
