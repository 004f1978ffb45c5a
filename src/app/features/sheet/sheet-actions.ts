import { signal } from '@angular/core';
import type { Campaign } from '../../../domain/campaign/roster/campaign-kind.js';
import { UPDATE_NEEDED } from '../../../domain/campaign/run-command.js';
import { moveOnSheet, setFavourite, siblingsOf } from '../../../domain/campaign/sheet/arrange-commands.js';
import { createCharacter } from '../../../domain/campaign/sheet/character-commands.js';
import type { Character } from '../../../domain/campaign/sheet/character-kind.js';
import { readFormula } from '../../../domain/campaign/sheet/formula.js';
import {
  deleteFromSheet,
  renameCharacter,
  type SheetKind,
} from '../../../domain/campaign/sheet/sheet-commands.js';
import { playableCharacters } from '../../../domain/campaign/sheet/sheet-queries.js';
import type { SkillGroup } from '../../../domain/campaign/sheet/skill-group-kind.js';
import type { Skill } from '../../../domain/campaign/sheet/skill-kind.js';
import { deletedItems } from '../../../domain/campaign/workflows/deleted.js';
import { duplicate } from '../../../domain/campaign/workflows/duplicate.js';
import { handOver } from '../../../domain/campaign/workflows/hand-over.js';
import type { Command } from '../../../domain/changes/command.js';
import { andThen, type Result } from '../../../domain/result.js';
import { adjustRoll } from '../../../domain/rulesets/adjust.js';
import type { RollDefinition } from '../../../domain/rulesets/ruleset.js';
import type { CampaignSession, StoredAction } from '../../data/session/campaign-session.js';
import { fileNameOf, saveFile } from '../../device/files.js';
import type { Arrangement } from '../../ui/arrange-modal.js';
import type { Menu, MenuItem } from '../../ui/menu-modal.js';
import type { NameRequest } from '../../ui/name-modal.js';
import type { Notices } from '../../ui/notices.js';
import type { FormSubject } from './skill-form.js';

/** The one modal that is open over the roll screen. */
export type Dialog =
  | { readonly kind: 'adjust' }
  | { readonly kind: 'formulas'; readonly character: string }
  | { readonly kind: 'menu'; readonly menu: Menu }
  | { readonly kind: 'name'; readonly request: NameRequest }
  | { readonly kind: 'form'; readonly character: string; readonly subject: FormSubject }
  | { readonly kind: 'arrange'; readonly arrangement: Arrangement }
  | { readonly kind: 'odds'; readonly name: string; readonly definition: RollDefinition };

const STARTER = {
  key: 'starter',
  label: 'Start with common skills',
  help: 'Names only. You add the numbers.',
};
const NPC = { key: 'npc', label: 'Secret NPC', help: 'It never reaches the players’ devices.' };
const PLURALS = { character: 'characters', skillGroup: 'groups', skill: 'skills' };

/** The actions on characters, groups and skills, as menus and the modals that the menus open. */
export class SheetActions {
  readonly dialog = signal<Dialog | undefined>(undefined);

  constructor(
    private readonly session: CampaignSession,
    private readonly notices: Notices,
    private readonly choose: (characterId: string) => void,
    readonly openImport: (characterId?: string) => void,
    readonly openDeleted: () => void,
  ) {}

  /** A modal reports its closing asynchronously, when the next dialog may already be open. */
  closed(dialog: Dialog): void {
    this.dialog.update((open) => (open === dialog ? undefined : open));
  }

  chooseCharacter(currentId: string | undefined): void {
    const { state, me } = this.session;
    const items = playableCharacters(state(), me()).map(({ id, name, owner, audience }): MenuItem => {
      const whose =
        audience === 'gm' ? 'secret NPC' : owner === me().id ? undefined : state().get('member', owner)?.name;
      const icon = id === currentId ? 'check' : audience === 'gm' ? 'npc' : 'person';
      return { icon, label: whose ? `${name} · ${whose}` : name, run: () => this.choose(id) };
    });
    this.menu('Characters', [
      ...items,
      { icon: 'addPerson', label: 'New character', run: () => this.newCharacter() },
      { icon: 'import', label: 'Import characters', run: () => this.openImport() },
      ...(this.hasDeleted()
        ? [{ icon: 'undo', label: 'Deleted items', run: this.openDeleted } as const]
        : []),
    ]);
  }

  hasDeleted(): boolean {
    return deletedItems(this.session.state(), this.session.me()).length > 0;
  }

  newCharacter(): void {
    const save: NameRequest['save'] = (name, on) =>
      this.makeCharacter(createCharacter(name, { starterSheet: on.has(STARTER.key), npc: on.has(NPC.key) }));
    const switches = this.session.isGm() ? [STARTER, NPC] : [STARTER];
    this.dialog.set({
      kind: 'name',
      request: { heading: 'New character', confirm: 'Create character', switches, save },
    });
  }

  edit(character: string, subject: FormSubject): void {
    this.dialog.set({ kind: 'form', character, subject });
  }

  /** Shows a roll's odds, including the adjustments that are set for the next roll. */
  showOdds(name: string, read: Result<RollDefinition>): void {
    const adjusted = andThen(read, (definition) => adjustRoll(definition, this.session.roller.adjustments()));
    if (this.notices.check(adjusted)) this.dialog.set({ kind: 'odds', name, definition: adjusted.value });
  }

  characterMenu(character: Character): void {
    const { id, name } = character;
    const save: NameRequest['save'] = (typed) => this.session.run(renameCharacter(id, typed));
    this.menu(name, [
      { icon: 'addGroup', label: 'New group', run: () => this.edit(id, { kind: 'skillGroup' }) },
      {
        icon: 'skills',
        label: 'Set all rolls',
        run: () => this.dialog.set({ kind: 'formulas', character: id }),
      },
      {
        icon: 'edit',
        label: 'Rename',
        run: () =>
          this.dialog.set({
            kind: 'name',
            request: { heading: 'Rename character', confirm: 'Save', initial: name, save },
          }),
      },
      ...(this.session.isGm()
        ? [{ icon: 'people', label: 'Hand over', run: () => this.handOverMenu(character) } as const]
        : []),
      { icon: 'import', label: 'Import skills', run: () => this.openImport(id) },
      { icon: 'save', label: 'Export skills', run: () => this.exportSkills(character) },
      ...this.commonItems('character', character),
    ]);
  }

  groupMenu(group: SkillGroup): void {
    const items: MenuItem[] = [
      { icon: 'add', label: 'Add a skill', run: () => this.edit(group.character, { kind: 'skill', group }) },
      {
        icon: 'edit',
        label: 'Edit',
        run: () => this.edit(group.character, { kind: 'skillGroup', existing: group }),
      },
    ];
    this.menu(
      group.name,
      [...items, ...this.commonItems('skillGroup', group)],
      'Deleting a group keeps its skills.',
    );
  }

  skillMenu(skill: Skill): void {
    const { id, name, favourite } = skill;
    const read = readFormula(this.session.campaign() as Campaign, skill.formula);
    const group = this.session.state().get('skillGroup', skill.group ?? '');
    const star = async (): Promise<boolean> =>
      this.notices.check(await this.session.run(setFavourite(id, !favourite)));
    const items: MenuItem[] = [
      {
        icon: 'edit',
        label: 'Edit',
        run: () => this.edit(skill.character, { kind: 'skill', existing: skill, group }),
      },
      { icon: 'chart', label: 'Odds', run: () => this.showOdds(name, read) },
      { icon: 'favourite', label: favourite ? 'Remove from favourites' : 'Add to favourites', run: star },
    ];
    this.menu(
      name,
      [...items, ...this.commonItems('skill', skill)],
      read.ok ? read.value.summary : undefined,
    );
  }

  private async exportSkills(character: Character): Promise<void> {
    if (this.session.needsUpdate()) return void this.notices.check(UPDATE_NEEDED);
    const { skillsAsCsv } = await import('../../../interchange/export/export-tables.js');
    const csv = skillsAsCsv(this.session.state(), character);
    saveFile(new File([csv], fileNameOf(character.name, '.csv'), { type: 'text/csv' }));
  }

  private handOverMenu({ id, name, owner, audience }: Character): void {
    const give = async (to: Parameters<typeof handOver>[1], text: string): Promise<void> =>
      this.notices.offerUndo(await this.makeCharacter(handOver(id, to)), text);
    const members = this.session
      .state()
      .list('member')
      .filter((member) => !member.removed && (audience === 'gm' || member.id !== owner));
    const items = members.map((member): MenuItem => ({
      icon: 'person',
      label: `To ${member.name}`,
      run: () => give({ member: member.id }, `${name} now belongs to ${member.name}.`),
    }));
    if (audience === 'gm')
      return this.menu(`Hand over ${name}`, items, 'Everyone at the table gets its name and present skills.');
    const hide: MenuItem = {
      icon: 'npc',
      label: 'Keep as a secret NPC',
      run: () => give('npc', `${name} is now a secret NPC.`),
    };
    this.menu(`Hand over ${name}`, [...items, hide]);
  }

  private commonItems(kind: SheetKind, { id, name }: { id: string; name: string }): MenuItem[] {
    const { session } = this;
    const siblings = (): ReturnType<typeof siblingsOf> =>
      session.state().get(kind, id)
        ? siblingsOf({ state: session.state(), actor: session.me() }, kind, id)
        : [];
    const heading = `Reorder ${PLURALS[kind]}`;
    const arrangement: Arrangement = {
      heading,
      items: siblings,
      move: (moved, index) => session.run(moveOnSheet(kind, moved, index)),
    };
    const undoable = (command: Command, text: string) => async () =>
      this.notices.offerUndo(await session.run(command), text);
    return [
      ...(siblings().length > 1
        ? [
            {
              icon: 'arrange',
              label: heading,
              run: () => this.dialog.set({ kind: 'arrange', arrangement }),
            } as const,
          ]
        : []),
      { icon: 'copy', label: 'Duplicate', run: undoable(duplicate(kind, id), `Made a copy of ${name}.`) },
      { icon: 'delete', label: 'Delete', run: undoable(deleteFromSheet(kind, id), `Deleted ${name}.`) },
    ];
  }

  /** Runs a command whose first change is to a character, and opens that character. */
  private async makeCharacter(command: Command): Promise<Result<StoredAction>> {
    const done = await this.session.run(command);
    if (done.ok && done.value.changes[0]) this.choose(done.value.changes[0].entity);
    return done;
  }

  private menu(heading: string, items: readonly MenuItem[], note?: string): void {
    this.dialog.set({ kind: 'menu', menu: { heading, note, items } });
  }
}
