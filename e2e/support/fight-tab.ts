import { expect } from '@playwright/test';
import { Screen } from './screen.js';

export class FightTab extends Screen {
  readonly turn = this.page.getByTestId('turn');
  readonly rows = this.page.getByRole('list', { name: 'Turn order' }).getByRole('listitem');

  /** The stat block of the chosen combatant, docked or as a sheet. */
  readonly block = this.page.locator('ts-stat-block');
  readonly proposals = this.page.getByTestId('proposal');

  row(name: string) {
    return this.rows.filter({
      has: this.page.getByTestId('name').filter({ hasText: new RegExp(`^${name}$`) }),
    });
  }

  health(name: string) {
    return this.row(name).getByTestId('health');
  }

  async fill(fields: Record<string, string | boolean>) {
    for (const [label, value] of Object.entries(fields)) {
      if (typeof value === 'string')
        await this.dialog.getByRole('textbox', { name: label, exact: true }).fill(value);
      else await this.dialog.getByLabel(label).setChecked(value);
    }
  }

  async add(name: string, fields: Record<string, string | boolean> = {}) {
    await this.tap('Add others');
    await this.fill({ Name: name, ...fields });
    await this.confirm('Add');
  }

  async open(name: string) {
    await this.row(name).getByTestId('name').click();
  }

  async aimAt(name: string) {
    await this.block
      .getByRole('group', { name: 'Target' })
      .getByRole('button', { name, exact: true })
      .click();
  }

  /** Taps an action of the stat block by the start of its name. */
  async use(name: string) {
    await this.block.getByRole('button', { name: new RegExp(`^${name} `) }).click();
  }

  async menu(item: string) {
    await this.tap('Encounter menu');
    await this.tap(item);
  }

  /** Enters a value on the on-screen keypad, and checks that the keys do not move. */
  async key(value: number | string) {
    const place = async () => (await this.button('1').boundingBox())?.x;
    const before = await place();
    for (const key of `${value}`) await this.tap({ '-': 'Minus', '+': 'Plus' }[key] ?? key);
    expect(await place(), 'The keys stay under the thumb').toBe(before);
  }

  async setInitiative(name: string, value: number) {
    await this.row(name).getByTestId('initiative').click();
    await this.key(value);
    await this.confirm('Set');
  }

  async clearInitiative(name: string) {
    await this.row(name).getByTestId('initiative').click();
    await this.confirm('Clear');
  }

  async changeHealth(name: string, button: string, amount: number | string) {
    await this.health(name).click();
    await this.key(amount);
    await this.confirm(button);
  }

  async addEffect(name: string, ...taps: string[]) {
    await this.open(name);
    await this.page.locator('ts-combatant-buttons').getByRole('button', { name: 'Add effect' }).click();
    for (const button of taps) await this.tap(button);
    await this.confirm('Add effect');
  }

  async next(expected: string) {
    await this.tap('Next turn');
    await expect(this.turn.getByRole('heading')).toHaveText(expected);
  }

  /** One line a combatant, such as `18 Orc`, with `>` before whoever has the turn. */
  order() {
    return this.rows.evaluateAll((rows) =>
      rows.map((row) => {
        const text = (id: string) => row.querySelector(`[data-testid=${id}]`)?.textContent.trim();
        return `${row.ariaCurrent === 'true' ? '>' : ''}${text('initiative')} ${text('name')}`;
      }),
    );
  }
}
