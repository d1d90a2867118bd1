import 'decant/element';
import { media } from 'decant';
import type { DecantPour } from 'decant/element';
import { glasswareNames } from 'decant/three';
import { addNavigation, link } from '../shared/navigation.js';

const SCRIPT = '<script src="decant/dist/decant-pour.js"></script>';
const MORE_LIQUIDS = ['white wine', 'rosé', 'champagne', 'stout', 'brandy', 'vodka', 'lemonade'];

const byId = <Type extends HTMLElement>(id: string) => document.getElementById(id) as Type;
const form = document.querySelector('form') as HTMLFormElement;
const pour = document.querySelector('decant-pour') as DecantPour;

addNavigation();
const options = (names: readonly string[]) => names.map((name) => new Option(name));
byId('liquids').append(...options([...Object.keys(media), ...MORE_LIQUIDS].sort()));
for (const name of ['bottle', 'glass']) form[name].append(...options(glasswareNames));

function apply(): void {
  // The browser writes the tag, so whatever was typed is escaped. This one is never in a page.
  const written = document.implementation.createHTMLDocument().createElement('decant-pour');
  for (const [name, value] of new FormData(form)) {
    const text = String(value).trim();
    const isGiven = text !== '' && !(name === 'ice' && Number(text) === 0);
    for (const element of [written, pour]) {
      if (isGiven) element.setAttribute(name, text);
      else element.removeAttribute(name);
    }
  }
  byId('tag').textContent = `${SCRIPT}\n${written.outerHTML}`;
  byId('copy').textContent = 'Copy the HTML';
  // There is nothing to scroll past unless the page is longer than the screen.
  document.body.classList.toggle('long', pour.trigger === 'scroll');
}
form.addEventListener('change', apply);
apply();

function showProblem(message: string): void {
  Object.assign(byId('problem'), { textContent: message, hidden: message === '' });
  for (const id of ['copy', 'pour', 'poster'])
    byId<HTMLButtonElement>(id).disabled = message !== '';
}
pour.addEventListener('load', () => showProblem(''));
pour.addEventListener('error', (event) => {
  event.preventDefault();
  showProblem(event.message);
});

const ground = byId<HTMLInputElement>('ground');
ground.addEventListener('input', () => document.body.style.setProperty('--ground', ground.value));
byId('pour').addEventListener('click', () => pour.pour());
byId('copy').addEventListener('click', async () => {
  await navigator.clipboard.writeText(byId('tag').textContent);
  byId('copy').textContent = 'Copied';
});
byId('poster').addEventListener('click', () => {
  const picture = pour.shadowRoot?.querySelector('canvas')?.toDataURL() ?? '';
  Object.assign(link('', picture), { download: 'pour.png' }).click();
});
