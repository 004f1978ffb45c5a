import { writePreference } from './preference.js';

/** `assets/theme.js` applies the choice before the first paint, and whenever it is told to. */
export function toggleTheme(): void {
  const theme = document.documentElement.dataset['theme'] === 'light' ? 'dark' : 'light';
  writePreference('theme', theme);
  document.dispatchEvent(new CustomEvent('tableside-theme', { detail: theme }));
}
