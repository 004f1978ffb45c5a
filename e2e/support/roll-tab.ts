import { expect } from '@playwright/test';
import { Screen } from './screen.js';

export class RollTab extends Screen {
  readonly stage = this.page.getByRole('region', { name: 'Latest roll', exact: true });
  readonly total = this.stage.getByTestId('total');
  readonly breakdown = this.stage.getByTestId('breakdown');
  readonly skills = this.page.getByRole('region', { name: 'Skills' }).getByRole('button', { name: /^Roll / });

  readonly state = this.page.getByRole('group', { name: /^State of/ });

  chip(name: string) {
    return this.page.getByRole('group', { name: 'Modifiers' }).getByRole('button', { name });
  }

  async createCharacter(name: string, ...switches: string[]) {
    await this.goTo('Roll');
    const picker = this.page.getByTestId('character');
    await expect(picker.or(this.button('Create a character')).first()).toBeVisible();
    if (await picker.isVisible()) await picker.click();
    await this.tap((await picker.isVisible()) ? 'New character' : 'Create a character');
    await this.dialog.getByRole('textbox', { name: 'Name' }).fill(name);
    for (const each of switches) await this.dialog.getByRole('checkbox', { name: each }).check();
    await this.confirm('Create character');
  }

  /** Picks from the menu of a skill, of `group X` or of `this character`. */
  async menu(subject: string, item: string) {
    await this.button(`More for ${subject}`).first().click();
    await this.dialog.getByRole('button', { name: item, exact: true }).click();
  }

  /** Turns on switches and taps buttons in the sheet for the next roll. */
  async adjust(switches: string[], ...buttons: string[]) {
    await this.page.getByTestId('adjust').click();
    for (const each of switches)
      await this.dialog.getByRole('checkbox', { name: new RegExp(`^${each}`) }).check();
    for (const each of buttons) await this.dialog.getByRole('button', { name: each, exact: true }).click();
    await this.confirm('Done');
  }

  async chooseCharacter(name: string) {
    await this.goTo('Roll');
    await this.page.getByTestId('character').click();
    await this.dialog.getByRole('button', { name: new RegExp(`^${name}`) }).click();
    await expect(this.page.getByTestId('character')).toContainText(name);
  }

  async addSkill(name: string, expression: string) {
    await this.tap('Add skill');
    await this.dialog.getByLabel('Name').fill(name);
    await this.dialog.getByLabel('Expression').fill(expression);
    await this.confirm('Save skill');
  }

  async editSkill(name: string, field: 'Name' | 'Expression', value: string) {
    await this.goTo('Roll');
    await this.menu(name, 'Edit');
    await this.dialog.getByLabel(field).fill(value);
    await this.confirm('Save skill');
  }

  async setVisibility(visibility: 'Public' | 'Private') {
    const toggle = this.button(/^(Public|Private)/);
    if (!(await toggle.innerText()).startsWith(visibility)) await toggle.click();
    await expect(toggle).toContainText(visibility);
  }

  /** Rolls a skill and returns its total. The skill must differ from that of the latest roll. */
  async roll(name: string) {
    await this.tap(new RegExp(`^Roll ${name} `));
    await expect(this.stage).toContainText(name);
    return this.total.innerText();
  }
}
