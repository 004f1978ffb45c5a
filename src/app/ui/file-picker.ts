import { ChangeDetectionStrategy, Component, input, output } from '@angular/core';
import { Icon } from './icon.js';

/** A button to choose a file. It also accepts a file that is dropped or pasted anywhere on the page. */
@Component({
  selector: 'ts-file-picker',
  imports: [Icon],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: {
    '(document:dragover)': '$event.preventDefault()',
    '(document:drop)': 'take($event, $event.dataTransfer)',
    '(document:paste)': 'take($event, $event.clipboardData)',
  },
  template: `
    <input #chooser type="file" hidden [multiple]="takesSeveral()" (change)="choose(chooser)" />
    <button class="button" type="button" [class.primary]="isMain()" (click)="chooser.click()">
      <ts-icon name="file" />{{ label() }}
    </button>
  `,
})
export class FilePicker {
  readonly label = input.required<string>();
  readonly isMain = input(true);
  readonly takesSeveral = input(false);
  /** The first file. */
  readonly picked = output<File>();
  readonly pickedAll = output<File[]>();

  protected choose(chooser: HTMLInputElement): void {
    this.announce([...(chooser.files ?? [])]);
    // Reset the input, so that choosing the same file again fires `change`.
    chooser.value = '';
  }

  /** Ignores pasted images, because cells copied from a spreadsheet come with an image of themselves. */
  protected take(event: Event, transfer: DataTransfer | null): void {
    const files = [...(transfer?.files ?? [])].filter(
      ({ type }) => event.type === 'drop' || !type.startsWith('image/'),
    );
    if (files.length > 0) event.preventDefault();
    this.announce(files);
  }

  private announce(files: File[]): void {
    if (!files[0]) return;
    this.picked.emit(files[0]);
    this.pickedAll.emit(files);
  }
}
