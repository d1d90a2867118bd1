// `npm run api`: writes the API reference from the package's typings.
import { writeFileSync } from 'node:fs';
import { apiReference, apiReferencePath } from './lib/api-reference.js';
import { buildPackage } from './lib/package.js';

buildPackage();
writeFileSync(apiReferencePath, apiReference());
