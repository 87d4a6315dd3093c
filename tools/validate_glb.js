// Runs the Khronos validator on each GLB given, and fails if any has an error.
//
//   node tools/validate_glb.js FILE.glb...
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename } from 'node:path';

const validator = createRequire(import.meta.url)('gltf-validator');
const errorSeverity = 0;
const mostShown = 5;

/**
 * @param {string} path
 * @returns {Promise<boolean>} whether the file is free of errors
 */
async function validate(path) {
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(path)), { maxIssues: 0 });
  const valid = issues.numErrors === 0;
  const verdict = valid ? 'ok  ' : 'FAIL';
  console.log(`${verdict} ${basename(path)}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);

  /** @type {{severity: number, code: string, pointer?: string, message: string}[]} */
  const messages = issues.messages;
  for (const error of messages.filter(({ severity }) => severity === errorSeverity).slice(0, mostShown)) {
    console.log(`     ${error.code} at ${error.pointer ?? 'the file'}: ${error.message}`);
  }
  return valid;
}

const paths = process.argv.slice(2);
let failed = 0;
for (const path of paths) {
  if (!(await validate(path))) failed += 1;
}
console.log(`validator: ${paths.length - failed} passed, ${failed} failed`);
process.exitCode = failed === 0 && paths.length > 0 ? 0 : 1;
