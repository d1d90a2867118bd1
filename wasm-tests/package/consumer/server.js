import { pour } from './pour.js';

Promise.all([pour({ threads: 1 }), pour({ threads: 2 })]).then((results) =>
  console.log(JSON.stringify(results)),
);
