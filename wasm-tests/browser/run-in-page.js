import { onTestFinished } from 'vitest';
import { root } from '../../scripts/lib/shell.js';
import { chromiumPath, launchChromium } from '../support/chromium.js';
import { ISOLATING_HEADERS, serveFolder } from '../support/file-server.js';
import { firefoxPath, showInFirefox } from '../support/firefox.js';
import { showInWebKit, webkitPath } from '../support/webkit.js';

export async function showInChromium(url) {
  const browser = await launchChromium();
  await (await browser.newPage()).goto(url);
  return () => browser.close();
}

/** The name of each, its path if it is installed, and how to show a page in it. */
export const BROWSERS = [
  ['Chromium', chromiumPath, showInChromium],
  ['Firefox', firefoxPath, showInFirefox],
  ['WebKit', webkitPath, showInWebKit],
];

/**
 * The options of a test whose page shares memory. There WebKit's fault on Linux cannot be switched
 * off, and it spoils a few runs in a hundred at random. A difference of Decant's fails every time.
 */
export const withThreadsIn = (browser) => ({ retry: browser === 'WebKit' ? 2 : 0 });

/** What the body of an async function returns in a page, or the error that it throws. */
export async function runInPage(show, body, { headers, library } = {}) {
  const map = { imports: { decant: `${library ?? ''}/dist/index.js` } };
  const pages = {
    '/page.html': `${library === null ? '' : `<script type="importmap">${JSON.stringify(map)}</script>`}
      <script type="module" src="/page.js"></script>`,
    '/page.js': `const result = await (async () => { ${body} })().catch(String);
      fetch('/report', { method: 'POST', body: JSON.stringify(result) });`,
  };
  const { url, report } = await serveFolder(root, { headers, pages });
  const sharesMemory = Object.keys(ISOLATING_HEADERS).every((name) => headers?.[name]);
  onTestFinished(await show(`${url}/page.html`, { sharesMemory }));
  return report;
}
