import glue from '../wasm/decant.js';
import type { Edition } from './host.js';

export const fullEdition: Edition = { isLite: false, file: 'decant.wasm', glue };
