import { Screen } from './screen.js';

export class FightTab extends Screen {
  readonly turn = this.page.getByTestId('turn');
  readonly rows = this.page.getByRole('list', { name: 'Turn order' }).getByRole('listitem');

  async add(name: string) {
    await this.tap('Add other combatant');
    await this.dialog.getByLabel('Name').fill(name);
    await this.confirm('Add');
  }

  async open(name: string) {
    await this.rows.filter({ hasText: name }).getByRole('button').click();
  }

  /** On the keypad, as at the table. */
  async setInitiative(name: string, value: number) {
    await this.open(name);
    for (const key of `${value}`) await this.tap(key === '-' ? 'Minus' : key);
    await this.confirm('Set');
  }

  async clearInitiative(name: string) {
    await this.open(name);
    await this.confirm('Clear');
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
