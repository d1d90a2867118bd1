// `decant/element` defines <decant-pour>. All but its poster is loaded when one nears the screen.
import { define } from './decant-pour.js';

define(() => import('./player.js'));

export { DecantPour, type DecantPourEventMap } from './decant-pour.js';
