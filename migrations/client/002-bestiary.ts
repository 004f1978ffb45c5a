import { firstCollections } from './001-collections.js';
import type { ClientStep, CollectionStep } from './step.js';

export const bestiary: ClientStep = { creatures: firstCollections['encounters'] as CollectionStep };
