import { setHidden } from '../../../../domain/campaign/encounter/commands/combatants.js';
import { duplicateEncounter } from '../../../../domain/campaign/encounter/commands/duplicate.js';
import { planEncounter } from '../../../../domain/campaign/encounter/commands/encounter.js';
import type { CampaignEncounter } from '../../../../domain/campaign/encounter/model/layers.js';
import { MAX_NAME_LENGTH } from '../../../../domain/changes/fields.js';
import type { Menu, MenuItem } from '../../../ui/menu-modal.js';
import type { FightController, FightDialog } from './fight-controller.js';

export function titleOf({ secret, title }: CampaignEncounter): string {
  return secret?.title ?? title ?? 'Encounter';
}

export function fightMenu(
  fight: FightController,
  encounter: CampaignEncounter,
  showDisplay: () => void,
): Menu {
  const opening = (dialog: FightDialog) => (): void => fight.dialog.set(dialog);
  const items: (MenuItem | false)[] = [
    { icon: 'history', label: 'History', run: opening({ kind: 'history' }) },
    fight.isLive() && { icon: 'display', label: 'Table display', run: showDisplay },
    ...(fight.isGm() ? gmItems(fight, encounter) : []),
  ];
  return { heading: titleOf(encounter), items: items.flatMap((item) => item || []) };
}

function gmItems(fight: FightController, encounter: CampaignEncounter): (MenuItem | false)[] {
  const { id } = encounter;
  const rollsEachRound = !encounter.secret?.rollsEachRound;
  const habit = rollsEachRound ? 'each round' : 'only once';
  const hidden = fight.combatants().flatMap((combatant) => (combatant.hidden ? combatant.id : []));
  const request = {
    heading: 'Rename the encounter',
    confirm: 'Rename',
    initial: titleOf(encounter),
    save: (title: string) => fight.session().run(planEncounter(id, { title })),
  };
  return [
    { icon: 'skills', label: 'Encounters', run: () => fight.dialog.set({ kind: 'encounters' }) },
    { icon: 'bestiary', label: 'Bestiary', run: fight.openBestiary },
    hidden.length > 0 &&
      !encounter.ended && {
        icon: 'public',
        label: 'Reveal all',
        run: () => fight.run(setHidden(id, hidden, false)),
      },
    {
      icon: 'repeat',
      label: `Roll initiative ${habit}`,
      run: () => fight.runWithUndo(planEncounter(id, { rollsEachRound }), `Initiative is rolled ${habit}.`),
    },
    fight.rating() !== undefined && {
      icon: 'chart',
      label: 'Difficulty',
      run: () => fight.dialog.set({ kind: 'rating' }),
    },
    { icon: 'copy', label: 'Duplicate', run: () => duplicate(fight, encounter) },
    { icon: 'edit', label: 'Rename', run: () => fight.dialog.set({ kind: 'name', request }) },
    fight.isLive()
      ? {
          icon: 'end',
          label: 'End encounter',
          run: () => fight.end(),
        }
      : {
          icon: 'delete',
          label: 'Delete encounter',
          run: () =>
            fight.runWithUndo(planEncounter(id, { discarded: true }), `Deleted ${titleOf(encounter)}.`),
        },
  ];
}

async function duplicate(fight: FightController, encounter: CampaignEncounter): Promise<void> {
  const ending = ' (copy)';
  const title = titleOf(encounter).slice(0, MAX_NAME_LENGTH - ending.length) + ending;
  const done = await fight.session().run(duplicateEncounter(encounter.id, title));
  fight.notices.offerUndo(done, `Prepared ${title}.`);
  if (done.ok) fight.pick(done.value.changes[0]?.entity);
}
