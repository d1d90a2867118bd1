// As much of WebAssembly's binary format as it takes to find functions and to name them.

const HEADER_BYTES = 8;
const CODE_SECTION = 10;
const CUSTOM_SECTION = 0;
const FUNCTION_NAMES = 1;

/** The unsigned LEB128 number at the start of some bytes, and the bytes after it.
 * @param {Buffer} bytes @returns {[number, Buffer]} */
function takeNumber(bytes) {
  const length = bytes.findIndex((byte) => byte < 128) + 1;
  const number = bytes.subarray(0, length).reduceRight((sum, byte) => sum * 128 + (byte % 128), 0);
  return [number, bytes.subarray(length)];
}

/** The bytes that follow their own length, and those after them.
 * @param {Buffer} bytes @returns {[Buffer, Buffer]} */
function takeSized(bytes) {
  const [size, rest] = takeNumber(bytes);
  return [rest.subarray(0, size), rest.subarray(size)];
}

/** The code of each function that a module defines.
 * @param {Buffer} module */
export function functionBodies(module) {
  let sections = module.subarray(HEADER_BYTES);
  while (sections.readUInt8() !== CODE_SECTION) [, sections] = takeSized(sections.subarray(1));
  let [count, code] = takeNumber(takeSized(sections.subarray(1))[0]);
  return Array.from({ length: count }, () => {
    const [body, rest] = takeSized(code);
    code = rest;
    return body;
  });
}

/** @param {number} number @returns {number[]} */
const leb128 = (number) =>
  number < 128 ? [number] : [128 + (number % 128), ...leb128(number >> 7)];

/** @param {number[] | Buffer} bytes */
const sized = (bytes) => [...leb128(bytes.length), ...bytes];

/** A section that gives these names to the functions from the index `first` on.
 * @param {string[]} names @param {number} first */
export function nameSection(names, first) {
  const entries = names.flatMap((name, i) => [...leb128(first + i), ...sized(Buffer.from(name))]);
  const functions = [FUNCTION_NAMES, ...sized([...leb128(names.length), ...entries])];
  return Buffer.from([CUSTOM_SECTION, ...sized([...sized(Buffer.from('name')), ...functions])]);
}
