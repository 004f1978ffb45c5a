import { afterRenderEffect, ElementRef, inject } from '@angular/core';
import type { Problem } from '../../domain/result.js';

/** Moves to the field that a new problem is about, which in a long form may be out of view. */
export function focusProblem(problem: () => Problem | undefined): void {
  const host = inject<ElementRef<HTMLElement>>(ElementRef).nativeElement;
  afterRenderEffect(() => {
    const field = problem() && host.querySelector<HTMLElement>('[aria-invalid=true]');
    field?.closest('details')?.setAttribute('open', '');
    field?.focus();
  });
}
