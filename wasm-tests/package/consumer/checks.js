import { pour, pourLite } from './pour.js';

window.pourInPage = () => pour({ threads: 2 });
window.pourLite = pourLite;
window.pourInWorker = () =>
  new Promise((resolve) => {
    const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => resolve(message);
  });
