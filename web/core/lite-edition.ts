import glue from '../wasm/decant-lite.js';
import type { Edition } from './host.js';

export const liteEdition: Edition = { isLite: true, file: 'decant-lite.wasm', glue };
