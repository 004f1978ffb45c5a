import { firstCollections } from './001-collections.js';
import { bestiary } from './002-bestiary.js';
import { seatStanding } from './003-seat-standing.js';
import { oneCollectionOfViews } from './004-one-collection-of-views.js';
import type { ClientStep } from './step.js';

/** A collection's version is the number of earlier steps that name it. Append, and never edit. */
export const clientSteps: readonly ClientStep[] = [
  firstCollections,
  bestiary,
  seatStanding,
  oneCollectionOfViews,
];
