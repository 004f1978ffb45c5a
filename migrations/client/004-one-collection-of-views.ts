import { firstCollections } from './001-collections.js';
import type { ClientStep, CollectionStep } from './step.js';

/** Each collection is a database to open at every start. No row is copied, since views are folded again. */
export const oneCollectionOfViews: ClientStep = {
  views: firstCollections['campaigns'] as CollectionStep,
  campaigns: null,
  characters: null,
  skillGroups: null,
  skills: null,
  encounters: null,
  creatures: null,
};
