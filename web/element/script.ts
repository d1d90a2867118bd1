// `decant/decant-pour.js`, which may be loaded as a module or as a classic script.
import { define } from './decant-pour.js';

/** The build puts it there, with Three.js inside. */
const PLAYER = './standalone/player.js';

// A classic script from another origin resolves its imports against nothing, so it is given a base.
const script = document.currentScript as HTMLScriptElement | null;
const url = script?.src ? new URL(PLAYER, script.src).href : PLAYER;
define(() => import(url));
