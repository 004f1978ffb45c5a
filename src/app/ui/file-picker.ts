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
    <input #chooser type="file" hidden (change)="choose(chooser)" />
    <button class="button" type="button" [class.primary]="isMain()" (click)="chooser.click()">
      <ts-icon name="file" />{{ label() }}
    </button>
  `,
})
export class FilePicker {
  readonly label = input.required<string>();
  readonly isMain = input(true);
  readonly picked = output<File>();

  protected choose(chooser: HTMLInputElement): void {
    const [file] = chooser.files ?? [];
    if (file) this.picked.emit(file);
    // Reset the input, so that choosing the same file again fires `change`.
    chooser.value = '';
  }

  /** Ignores pasted images, because cells copied from a spreadsheet come with an image of themselves. */
  protected take(event: Event, transfer: DataTransfer | null): void {
    const file = [...(transfer?.files ?? [])].find(
      ({ type }) => event.type === 'drop' || !type.startsWith('image/'),
    );
    if (!file) return;
    event.preventDefault();
    this.picked.emit(file);
  }
}
