import { computed, effect, inject, untracked, type Signal } from '@angular/core';
import { searchBestiary } from '../../../domain/campaign/bestiary/creature-queries.js';
import type { CampaignState } from '../../../domain/changes/campaign-state.js';
import {
  fitsLibrary,
  searchOver,
  type CreatureChoice,
} from '../../../interchange/library/creature-choices.js';
import { MonsterLibrary } from './monster-library.js';

const LONGEST_WAIT = 2000;

/** Searches the bestiary and the library together. Making one, in an injection context, loads the library. */
export class CreatureFinder {
  readonly library = inject(MonsterLibrary);
  readonly offersLibrary = computed(() => fitsLibrary(this.state()));
  /** Undefined until the library has been read. */
  readonly librarySize = computed(() => this.library.contents()?.entries.length);

  private readonly search = computed(() => searchOver(this.state(), this.library.contents()?.entries ?? []));
  private loading: Promise<unknown> | undefined;

  constructor(private readonly state: Signal<CampaignState>) {
    effect(() => {
      if (this.offersLibrary()) this.loading = untracked(() => this.library.load());
    });
  }

  /** Without words it gives only the bestiary, which the library's hundreds would bury. */
  find(words: string): CreatureChoice[] {
    return words.trim() === '' ? searchBestiary(this.state(), '') : this.search().find(words);
  }

  named(name: string): CreatureChoice | undefined {
    return this.search().named(name);
  }

  /** Gives up after a moment, since play must not wait for a script on a bad connection. */
  async whenLoaded(): Promise<void> {
    await Promise.race([this.loading, new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT))]);
  }
}
