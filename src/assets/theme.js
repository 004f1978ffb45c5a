// Runs before the first paint, so that neither theme flashes the other. The CSP allows no inline script.
(() => {
  const system = matchMedia('(prefers-color-scheme: light)');
  let chosen = null;
  try {
    chosen = localStorage.getItem('tableside.theme');
  } catch {
    // With storage blocked, the system decides.
  }

  function apply() {
    const theme = chosen ?? (system.matches ? 'light' : 'dark');
    document.documentElement.dataset.theme = theme;
    document.querySelector('meta[name="theme-color"]').content = theme === 'light' ? '#f4ecdc' : '#15120e';
  }

  apply();
  system.addEventListener('change', apply);
  document.addEventListener('tableside-theme', ({ detail }) => {
    chosen = detail;
    apply();
  });
})();
