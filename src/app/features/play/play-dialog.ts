import type { RestLength } from '../../../domain/campaign/workflows/rest.js';

/** The modals for a character's state, modifiers and resources. */
export type PlayDialog =
  | { readonly kind: 'state' | 'health' | 'targets' }
  | { readonly kind: 'counter'; readonly key: string }
  | { readonly kind: 'resource'; readonly id: string }
  | { readonly kind: 'resource-form' | 'modifier-form'; readonly id?: string }
  | { readonly kind: 'rest'; readonly length: RestLength };
