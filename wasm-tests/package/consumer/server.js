import { pour, pourLite } from './pour.js';

Promise.all([pour({ threads: 1 }), pour({ threads: 2 }), pourLite()]).then((results) =>
  console.log(JSON.stringify(results)),
);
