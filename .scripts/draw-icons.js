// Draws the PNG icons from icon.svg. Run it after changing that file.
import { chromium } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findOrInstallChrome } from './chrome.js';
import { root } from './shell.js';

const folder = join(root, 'src/assets/icons');
const svg = readFileSync(join(folder, 'icon.svg'), 'utf8');
const browser = await chromium.launch({ executablePath: await findOrInstallChrome() });
for (const size of [192, 512]) {
  const page = await browser.newPage({ viewport: { width: size, height: size } });
  // A maskable icon fills its square. The die already lies within the safe circle.
  for (const [name, drawing] of Object.entries({ icon: svg, maskable: svg.replace(/ rx="\d+"/, '') })) {
    await page.setContent(`<body style="margin:0">${drawing}`);
    await page.screenshot({ path: join(folder, `${name}-${size}.png`), omitBackground: true });
  }
}
await browser.close();
