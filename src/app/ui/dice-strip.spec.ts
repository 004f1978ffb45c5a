import { TestBed } from '@angular/core/testing';
import { DiceStrip } from './dice-strip.js';

describe('the dice strip', () => {
  it('shows the dice of a Rolemaster roll that have nothing but sides and a face', async () => {
    const fixture = TestBed.createComponent(DiceStrip);
    fixture.componentRef.setInput('ruleset', 'rolemaster');
    fixture.componentRef.setInput(
      'dice',
      [97, 44].map((face) => ({ sides: 100, face })),
    );
    await fixture.whenStable();
    const dice = [...fixture.nativeElement.querySelectorAll('button')];
    expect(dice.map(({ textContent, ariaLabel }) => [textContent.trim(), ariaLabel.split('.')[0]])).toEqual([
      ['97', 'd100 shows 97'],
      ['44', 'd100 shows 44'],
    ]);
  });
});
