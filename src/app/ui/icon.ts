import { ChangeDetectionStrategy, Component, effect, ElementRef, inject, input } from '@angular/core';
import { createElement } from 'lucide';
import { ICONS, type IconName } from './icons.js';

/** A decorative icon, hidden from screen readers. Adjacent text or the button's label gives the meaning. */
@Component({
  selector: 'ts-icon',
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { 'aria-hidden': 'true' },
  template: '',
})
export class Icon {
  readonly name = input.required<IconName>();

  constructor() {
    const host = inject<ElementRef<HTMLElement>>(ElementRef).nativeElement;
    effect(() => host.replaceChildren(createElement(ICONS[this.name()], { width: '100%', height: '100%' })));
  }
}
