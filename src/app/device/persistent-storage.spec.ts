import { storageFacts } from './persistent-storage.js';

describe('the facts about storage', () => {
  it('say that it lasts in a browser that cannot estimate its size', async () => {
    const storage = { persisted: async () => true } as StorageManager;
    spyOnProperty(Navigator.prototype, 'storage').and.returnValue(storage);
    expect(await storageFacts()).toEqual({ isLasting: true });
  });
});
