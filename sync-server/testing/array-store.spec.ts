import { ArrayStore } from './array-store.js';
import { itKeepsTheContract } from './store-contract.js';

describe('the simulation’s store', () => itKeepsTheContract(async () => () => new ArrayStore()));
