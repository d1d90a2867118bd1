import { link } from '../shared/navigation.js';
import costs from './costs.json' with { type: 'json' };

const pages = import.meta.glob<string>(['../*/index.html', '!../source/*'], {
  query: '?raw',
  import: 'default',
  eager: true,
});
const thumbnails = import.meta.glob<string>('./thumbnails/*.jpg', {
  query: '?no-inline',
  import: 'default',
  eager: true,
});
/** The pages that lead. The rest follow by name. */
const FIRST = [
  'element',
  'react',
  'scroll',
  'tag',
  'pour',
  'shaker',
  'pint',
  'sunrise',
  'whisky',
  'honey',
  'drinks',
  'stir',
  'tower',
  'models',
  'tray',
  'ice',
  'chemistry',
  'tap',
  'splash',
  'breakers',
];

function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, ...parts: (Node | string)[]) {
  const made = document.createElement(tag);
  made.append(...parts);
  return made;
}

/** A page's card says what its own header does. */
function card(name: string, html: string): HTMLElement {
  const page = new DOMParser().parseFromString(html, 'text/html');
  const textOf = (selector: string) => page.querySelector(selector)?.textContent ?? '';
  const picture = Object.assign(element('img'), { alt: '', loading: 'lazy' });
  picture.src = thumbnails[`./thumbnails/${name}.jpg`] ?? 'data:,';
  const title = link('', `./${name}/`);
  title.append(picture, element('h3', textOf('h1')));
  const cost = (costs as Record<string, string>)[name];
  const facts = element(
    'small',
    cost ? `${cost} · ` : '',
    link('Source', `./source/?page=${name}`),
  );
  return element('li', title, element('p', textOf('header p')), facts);
}

const rank = (name: string) => (FIRST.includes(name) ? FIRST.indexOf(name) : FIRST.length);
const cards = Object.entries(pages)
  .map(([path, html]) => ({ name: path.split('/')[1] ?? '', html }))
  .sort((a, b) => rank(a.name) - rank(b.name))
  .map(({ name, html }) => card(name, html));
document.getElementById('cards')?.append(...cards);
