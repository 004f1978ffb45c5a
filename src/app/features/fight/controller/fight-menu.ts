import { setHidden } from '../../../../domain/campaign/encounter/commands/combatants.js';
import { planEncounter } from '../../../../domain/campaign/encounter/commands/encounter.js';
import type { CampaignEncounter } from '../../../../domain/campaign/encounter/model/layers.js';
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
