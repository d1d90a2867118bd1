import { buildPackage } from './lib/package.js';
import { announce, packageBin, run } from './lib/shell.js';

buildPackage();
announce('Serving the examples');
run(packageBin('vite'), ['examples', ...process.argv.slice(2)]);
