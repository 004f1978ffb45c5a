import { Directive, ElementRef, inject, input, type OnChanges } from '@angular/core';
import { createElement } from 'lucide';
import { ICONS, type IconName } from './icons.js';

/** Each icon is built once, since copying an SVG is much cheaper than building it. */
const built = new Map<IconName, SVGElement>();

/** A decorative icon, hidden from screen readers. Adjacent text or the button's label gives the meaning. */
@Directive({ selector: 'ts-icon', host: { 'aria-hidden': 'true' } })
export class Icon implements OnChanges {
  readonly name = input.required<IconName>();

  private readonly host = inject<ElementRef<HTMLElement>>(ElementRef).nativeElement;

  ngOnChanges(): void {
    const name = this.name();
    const svg = built.get(name) ?? createElement(ICONS[name], { width: '100%', height: '100%' });
    built.set(name, svg);
    this.host.replaceChildren(svg.cloneNode(true));
  }
}
