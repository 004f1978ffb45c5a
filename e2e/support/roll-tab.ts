import { expect } from '@playwright/test';
import { Screen } from './screen.js';

export class RollTab extends Screen {
  readonly stage = this.page.getByRole('region', { name: 'Latest roll', exact: true });
  readonly total = this.stage.getByTestId('total');
  readonly breakdown = this.stage.getByTestId('breakdown');
  readonly skills = this.page.getByRole('region', { name: 'Skills' }).getByRole('button', { name: /^Roll / });

  async createCharacter(name: string) {
    await this.goTo('Roll');
    await this.tap('Create a character');
    await this.dialog.getByLabel('Name').fill(name);
    await this.confirm('Create character');
  }

  async chooseCharacter(name: string) {
    await this.goTo('Roll');
    await this.page.getByTestId('character').click();
    await this.dialog.getByRole('button', { name: new RegExp(`^${name}`) }).click();
  }

  async addSkill(name: string, expression: string) {
    await this.tap('Add skill');
    await this.dialog.getByLabel('Name').fill(name);
    await this.dialog.getByLabel('Expression').fill(expression);
    await this.confirm('Save skill');
  }

  async editSkill(name: string, field: 'Name' | 'Expression', value: string) {
    await this.goTo('Roll');
    await this.tap(`Edit ${name}`);
    await this.dialog.getByLabel(field).fill(value);
    await this.confirm('Save skill');
  }

  async setVisibility(visibility: 'Public' | 'Private') {
    const toggle = this.button(/^(Public|Private)/);
    if (!(await toggle.innerText()).startsWith(visibility)) await toggle.click();
    await expect(toggle).toContainText(visibility);
  }

  /** Rolls a skill other than the one on the stage, and returns its total. */
  async roll(name: string) {
    await this.tap(new RegExp(`^Roll ${name} `));
    await expect(this.stage).toContainText(name);
    return this.total.innerText();
  }
}
