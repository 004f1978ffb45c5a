import { writePreference } from './preference.js';

/** `assets/theme.js` applies the theme before the first paint, and on each `tableside-theme` event. */
export function toggleTheme(): void {
  const theme = document.documentElement.dataset['theme'] === 'light' ? 'dark' : 'light';
  writePreference('theme', theme);
  document.dispatchEvent(new CustomEvent('tableside-theme', { detail: theme }));
}
