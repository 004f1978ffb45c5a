import { ChangeDetectionStrategy, Component, computed, input, output } from '@angular/core';
import { prepareEncounter } from '../../../../domain/campaign/encounter/commands/encounter.js';
import { fullTurnOrder } from '../../../../domain/campaign/encounter/model/full-turn-order.js';
import type { Result } from '../../../../domain/result.js';
import { Icon } from '../../../ui/icon.js';
import type { FightController, FightDialog } from '../controller/fight-controller.js';
import { titleOf } from '../controller/fight-menu.js';

const ENDED_LISTED = 10;

export function preparation(fight: FightController): FightDialog {
  const save = async (title: string): Promise<Result<unknown>> => {
    const done = await fight.session().run(prepareEncounter(title));
    if (done.ok) fight.pick(done.value.changes[0]?.entity);
    return done;
  };
  return { kind: 'name', request: { heading: 'Prepare an encounter', confirm: 'Prepare', save } };
}

@Component({
  selector: 'ts-encounter-list',
  imports: [Icon],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'stack' },
  template: `
    @for (group of groups(); track group.heading) {
      <section class="entries">
        <h3 class="eyebrow">{{ group.heading }}</h3>
        @for (each of group.entries; track each.id) {
          <button
            class="button"
            type="button"
            (click)="fight().pick(group.isLive ? undefined : each.id); picked.emit()"
          >
            <span class="grow one-line">{{ each.title }}</span>
            <span class="muted small"
              >{{ each.size }} {{ each.size === 1 ? 'combatant' : 'combatants' }}</span
            >
            <ts-icon class="muted" name="next" />
          </button>
        }
      </section>
    }
  `,
})
export class EncounterList {
  readonly fight = input.required<FightController>();
  readonly picked = output();

  protected readonly groups = computed(() => {
    const all = this.fight()
      .state()
      .list('encounter')
      .filter(({ secret }) => !secret?.discarded);
    return [
      {
        heading: 'On the table',
        isLive: true,
        list: all.filter(({ onTable, ended }) => onTable && !ended).slice(-1),
      },
      { heading: 'Prepared', list: all.filter(({ onTable }) => !onTable) },
      {
        heading: 'Ended',
        list: all
          .filter(({ onTable, ended }) => onTable && ended)
          .slice(-ENDED_LISTED)
          .reverse(),
      },
    ]
      .filter(({ list }) => list.length > 0)
      .map(({ list, ...group }) => ({
        ...group,
        entries: list.map((each) => ({
          id: each.id,
          title: titleOf(each),
          size: fullTurnOrder(each).combatants.length,
        })),
      }));
  });
}
