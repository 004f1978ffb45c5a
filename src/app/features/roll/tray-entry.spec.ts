import { pressDice, pressKey, type TrayEntry } from './tray-entry.js';

const TAPS = {
  'd20 5': 'd20+5',
  'd20 - 1 2': 'd20-12',
  'd6 d6 d6 d4': '3d6+d4',
  '8 d6': '8d6',
  'd20 1 5 d4': 'd20+15+d4',
  'd8 + 2 d6': 'd8+2d6',
  '2d10 2d10': '4d10',
  'd100! d100! 4 5': 'd100!+45',
  '4D 1D 2': '5D+2',
  'd20 + - 1': 'd20-1',
  'd8 d100 erase erase 3': 'd8+3',
  'd20 5 roll d6': 'd6',
  'd20 roll + 2': 'd20+2',
  'd20 roll 2 d6': '2d6',
};

describe('tapping on the tray', () => {
  for (const [taps, text] of Object.entries(TAPS)) {
    it(`makes ${text} of ${taps}`, () => {
      const end = taps
        .split(' ')
        .reduce<TrayEntry>(
          (entry, tap) =>
            tap === 'roll' ? { ...entry, last: 'roll' } : (/d/i.test(tap) ? pressDice : pressKey)(entry, tap),
          { text: '' },
        );
      expect(end.text).toBe(text);
    });
  }
});

describe('a digit after typed text', () => {
  it('starts a bonus after complete dice, and otherwise continues the number', () => {
    const typed = ['d20', '4d6kh3', '2D', 'd100!', '(d4+1)', '2d', '4d6kh', 'd20+1', '1'];
    expect(typed.map((text) => pressKey(pressKey({ text }, '1'), '0').text)).toEqual([
      'd20+10',
      '4d6kh3+10',
      '2D+10',
      'd100!+10',
      '(d4+1)+10',
      '2d10',
      '4d6kh10',
      'd20+110',
      '110',
    ]);
  });
});
