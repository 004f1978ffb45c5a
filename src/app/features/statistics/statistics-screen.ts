import { ChangeDetectionStrategy, Component, computed, effect, input, signal } from '@angular/core';
import type { FaceCounts } from '../../../domain/campaign/rolls/dice-statistics.js';
import type { CampaignSession } from '../../data/session/campaign-session.js';
import { countFaces } from '../../data/session/count-faces.js';
import { DieCard } from './die-card.js';

@Component({
  selector: 'ts-statistics-screen',
  imports: [DieCard],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <h2>Are my dice cursed?</h2>
    <p class="muted small">
      Every face that Tableside rolled for the rolls that you can see, dropped dice too. Real dice that were
      entered are left out.
    </p>
    @for (person of people(); track person.id) {
      <ts-die-card [name]="person.name" [records]="person.records" />
    } @empty {
      <p class="card" role="status">
        {{
          counts()
            ? 'No dice yet. Roll some, and come back to see how they have treated you.'
            : 'Reading the log: ' + read() + ' rolls so far.'
        }}
      </p>
    }
  `,
})
export class StatisticsScreen {
  readonly session = input.required<CampaignSession>();

  protected readonly counts = signal<FaceCounts | undefined>(undefined);
  protected readonly read = signal(0);

  private readonly members = computed(() => {
    const { state, me } = this.session();
    return state()
      .list('member')
      .sort((a, b) => Number(b.id === me().id) - Number(a.id === me().id));
  });

  protected readonly people = computed(() =>
    this.members()
      .map(({ id, name }) => ({ id, name, records: this.counts()?.recordsOf(id) ?? [] }))
      .filter(({ records }) => records.length > 0),
  );

  constructor() {
    effect((onCleanup) => {
      const abort = new AbortController();
      onCleanup(() => abort.abort());
      void countFaces(this.session().rolls, (rolls) => this.read.set(rolls), abort.signal).then((counts) =>
        this.counts.set(counts),
      );
    });
  }
}
