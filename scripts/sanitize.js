import { runNativeTests } from './lib/native-tests.js';

runNativeTests('sanitize');
