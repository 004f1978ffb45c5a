import { expect } from '@playwright/test';
import { once } from 'node:events';
import { launch } from 'puppeteer-core';
import { onPath } from '../../.scripts/programs.js';
import { freePort, startProgram } from './programs.js';

/** One browser with a profile of its own. Clicks and keys are real input, and not scripted events. */
export interface Driver {
  readonly version: string;
  open(url: string): Promise<unknown>;
  reload(): Promise<unknown>;
  evaluate(expression: string): Promise<unknown>;
  click(selector: string): Promise<unknown>;
  type(selector: string, text: string): Promise<unknown>;
  screenshot(): Promise<Uint8Array>;
  close(): Promise<void>;
}

interface Size {
  readonly width: number;
  readonly height: number;
}

/** Playwright drives only its own patched Firefox, and Puppeteer any. */
export async function firefox(defaultViewport: Size): Promise<Driver> {
  const executablePath = onPath(['firefox-esr', 'firefox']);
  if (!executablePath) throw new Error('This check needs firefox-esr or firefox on the PATH.');
  const browser = await launch({ browser: 'firefox', executablePath, defaultViewport, timeout: 120_000 });
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  return {
    version: await browser.version(),
    open: (url) => page.goto(url),
    reload: () => page.reload(),
    evaluate: (expression) => page.evaluate(expression),
    click: (selector) => page.click(selector),
    type: (selector, text) => page.type(selector, text),
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
}

/** WebKitGTK has no headless mode, so each gets a screen of its own. */
export async function webkit(size: Size): Promise<Driver> {
  const screen = await startProgram('Xvfb', ['-displayfd', '1', '-screen', '0', '1280x1024x24']);
  const display = String(await once(screen.stdout, 'data')).trim();
  const port = await freePort();
  const program = await startProgram('WebKitWebDriver', [`--port=${port}`, '--host=127.0.0.1'], {
    DISPLAY: `:${display}`,
    WEBKIT_DISABLE_COMPOSITING_MODE: '1',
  }).catch(async (error) => {
    await screen.stop();
    throw error;
  });
  const stop = async () => void (await Promise.all([program.stop(), screen.stop()]));

  async function call(method: string, path: string, body?: object) {
    const reply = await fetch(`http://127.0.0.1:${port}/${path}`, {
      method,
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(60_000),
    });
    const { value } = await reply.json();
    if (!reply.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }

  try {
    await expect(() => call('GET', 'status')).toPass({ timeout: 60_000 });
    const { sessionId, capabilities } = await call('POST', 'session', { capabilities: {} });
    const post = (path: string, body = {}) => call('POST', `session/${sessionId}/${path}`, body);
    const element = async (value: string) =>
      `element/${Object.values(await post('element', { using: 'css selector', value }))[0]}`;
    await post('window/rect', size);
    return {
      version: `WebKitGTK ${capabilities.browserVersion}`,
      open: (url) => post('url', { url }),
      reload: () => post('refresh'),
      evaluate: (expression) => post('execute/sync', { script: `return ${expression}`, args: [] }),
      click: async (selector) => post(`${await element(selector)}/click`),
      type: async (selector, text) => post(`${await element(selector)}/value`, { text }),
      screenshot: async () => Buffer.from(await call('GET', `session/${sessionId}/screenshot`), 'base64'),
      close: () => call('DELETE', `session/${sessionId}`).finally(stop),
    };
  } catch (error) {
    await stop();
    throw error;
  }
}
