import { pour } from './pour.js';

pour({ threads: 2 }).then(postMessage, (error) => postMessage(String(error)));
