// The import is all that the elements need. The rest shows each one's tag beside it.
import 'decant/element';
import { addNavigation } from '../shared/navigation.js';

addNavigation();
for (const element of document.querySelectorAll('decant-pour')) {
  const code = Object.assign(document.createElement('code'), { textContent: element.outerHTML });
  element.parentElement?.append(code);
  element.addEventListener('error', ({ error }) => reportError(error));
}
