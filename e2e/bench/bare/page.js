/* global document, indexedDB */

// The least that a page can do for the same job. It uses the app's selectors, so one stopwatch times both.
const settled = (request, event) => new Promise((resolve) => request.addEventListener(event, resolve));

const opening = indexedDB.open('bare');
opening.onupgradeneeded = () => {
  opening.result.createObjectStore('rolls', { autoIncrement: true });
  const skills = opening.result.createObjectStore('skills', { autoIncrement: true });
  for (let bonus = 0; bonus < 100; bonus++) skills.add({ name: `Skill ${100 + bonus}`, bonus });
  void navigator.serviceWorker.register('worker.js');
};
await settled(opening, 'success');
const database = opening.result;

async function roll({ name, bonus }) {
  const total = 1 + (crypto.getRandomValues(new Uint32Array(1))[0] % 100) + bonus;
  const transaction = database.transaction('rolls', 'readwrite', { durability: 'strict' });
  transaction.objectStore('rolls').add({ name, total });
  await settled(transaction, 'complete');
  document.querySelector('ts-latest-roll').textContent = `${name}: ${total}`;
}

const reading = database.transaction('skills').objectStore('skills').getAll();
await settled(reading, 'success');
for (const skill of reading.result) {
  const fields = { className: 'roll', textContent: skill.name, ariaLabel: `Roll ${skill.name}` };
  document.body.append(
    Object.assign(document.createElement('button'), fields, { onclick: () => roll(skill) }),
  );
}
