import {
  ChangeDetectionStrategy,
  Component,
  computed,
  inject,
  input,
  output,
  signal,
  viewChild,
  type ElementRef,
} from '@angular/core';
import {
  MAX_SKILL_ROWS,
  planRows,
  rowsFromText,
  saveRows,
  type SkillRow,
} from '../../../domain/campaign/workflows/skill-rows.js';
import { fail } from '../../../domain/result.js';
import type { CampaignSession } from '../../data/session/campaign-session.js';
import { Modal } from '../../ui/modal.js';
import { Notices } from '../../ui/notices.js';
import { Submission } from '../../ui/submission.js';

const EMPTY: SkillRow = { name: '', roll: '' };

/** Takes many skills on one page, typed row after row or pasted as a list. There is always an empty row at the end. */
@Component({
  selector: 'ts-rows-modal',
  imports: [Modal],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './rows-modal.html',
})
export class RowsModal {
  readonly session = input.required<CampaignSession>();
  readonly character = input.required<string>();
  readonly closed = output();

  private readonly notices = inject(Notices);
  private readonly modal = viewChild.required(Modal);
  private readonly form = viewChild.required<ElementRef<HTMLFormElement>>('form');

  protected readonly rows = signal<readonly SkillRow[]>([EMPTY]);
  /** The row that is being typed, which shows no error yet. */
  protected readonly typing = signal<number | undefined>(undefined);
  protected readonly submission = new Submission();
  protected readonly plan = computed(() => planRows(this.session().state(), this.character(), this.rows()));

  protected edit(index: number, edits: Partial<SkillRow>): void {
    this.typing.set(index);
    this.setRows(this.rows().with(index, { ...(this.rows()[index] ?? EMPTY), ...edits }));
  }

  /** A pasted list takes the place of an empty row, or else follows the row. Other text is pasted as usual. */
  protected paste(event: ClipboardEvent, index: number): void {
    const pasted = rowsFromText(event.clipboardData?.getData('text/plain') ?? '');
    if (pasted.ok && pasted.value.length < 2 && !pasted.value[0]?.roll) return;
    event.preventDefault();
    const isEmpty = this.plan()[index] === undefined;
    const rows = pasted.ok
      ? this.rows().toSpliced(index + Number(!isEmpty), Number(isEmpty), ...pasted.value)
      : [];
    const tooLong = fail('limit-reached', `A list can have at most ${MAX_SKILL_ROWS} rows.`);
    const isTaken = pasted.ok && rows.length <= MAX_SKILL_ROWS + 1;
    this.submission.problem.set(isTaken ? undefined : tooLong.error);
    this.typing.set(undefined);
    if (isTaken) this.setRows(rows);
  }

  protected focusAfter(field: HTMLInputElement): void {
    const controls = [...this.form().nativeElement.elements] as HTMLElement[];
    controls[controls.indexOf(field) + 1]?.focus();
  }

  protected async submit(): Promise<void> {
    this.typing.set(undefined);
    const wrong = this.plan().findIndex((row) => row?.ok === false);
    if (wrong >= 0) return (this.form().nativeElement.elements[2 * wrong] as HTMLElement).focus();
    const count = this.plan().filter((row) => row?.ok && row.value.formula).length;
    await this.submission.run(
      () => this.session().run(saveRows(this.character(), this.rows())),
      (done) => {
        this.modal().close();
        if (count > 0) this.notices.tell(`Saved ${count} ${count === 1 ? 'skill' : 'skills'}.`, done);
      },
    );
  }

  private setRows(rows: readonly SkillRow[]): void {
    const { name, roll } = rows.at(-1) ?? EMPTY;
    this.rows.set((name || roll) && rows.length < MAX_SKILL_ROWS ? [...rows, EMPTY] : rows);
  }
}
