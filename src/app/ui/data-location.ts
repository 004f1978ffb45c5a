import { ChangeDetectionStrategy, Component, computed, input, resource } from '@angular/core';
import { lastBackupWords } from './backup-words.js';

export interface ServerCopy {
  /** Asks the server again. */
  refresh(): Promise<void>;
  location(): 'device' | 'asking' | 'unconfirmed' | 'server';
}

const WORDS = {
  device: 'Only on this device',
  asking: 'Asking the server',
  unconfirmed: 'Not confirmed by the server',
  server: 'Also on the server',
};

/** Says where a campaign is kept. It asks the server again before it says that the server has it. */
@Component({
  selector: 'ts-data-location',
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `<p [class]="location() === 'server' ? 'muted' : 'accent'">
    {{ words[location()] }} · {{ lastBackupWords(lastBackup()) }}
  </p>`,
})
export class DataLocation {
  readonly sync = input.required<ServerCopy>();
  readonly lastBackup = input<number>();

  private readonly asked = resource({ params: this.sync, loader: ({ params }) => params.refresh() });

  protected readonly lastBackupWords = lastBackupWords;
  protected readonly words = WORDS;

  protected readonly location = computed(() => {
    const known = this.sync().location();
    return known === 'server' && this.asked.isLoading() ? 'asking' : known;
  });
}
