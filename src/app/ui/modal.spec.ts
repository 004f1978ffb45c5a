import { TestBed } from '@angular/core/testing';
import { Modal } from './modal.js';

describe('a modal', () => {
  /** The browser's own `closedby` ignores events that a script makes, so these act as in a browser without it. */
  async function isOpenAfter(dismissal, pressed: 'inside' | 'outside', released = pressed) {
    const fixture = TestBed.createComponent(Modal);
    fixture.componentRef.setInput('heading', 'Odds');
    fixture.componentRef.setInput('dismissal', dismissal);
    await fixture.whenStable();
    const dialog: HTMLDialogElement = fixture.nativeElement.querySelector('dialog');
    const { left, top } = dialog.getBoundingClientRect();
    const at = (place) => ({
      bubbles: true,
      clientX: left + 30,
      clientY: top + (place === 'inside' ? 5 : -5),
    });
    dialog.dispatchEvent(new PointerEvent('pointerdown', at(pressed)));
    dialog.dispatchEvent(new MouseEvent('click', at(released)));
    return dialog.open;
  }

  it('closes on a tap outside, if it may', async () => {
    expect(await isOpenAfter('any', 'outside')).toBeFalse();
    expect(await isOpenAfter('closerequest', 'outside')).toBeTrue();
  });

  it('stays open after a tap on its own edge, and after a drag out of it', async () => {
    expect(await isOpenAfter('any', 'inside')).toBeTrue();
    expect(await isOpenAfter('any', 'inside', 'outside')).toBeTrue();
  });
});
