import { runNativeTests } from './lib/native-tests.js';

if (process.argv.includes('--threads'))
  runNativeTests('sanitize-threads', '--gtest_filter=*Thread*');
else runNativeTests('sanitize');
