import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { decode, encode } from '../../../server/src/core/text/encoding';

const TEXT = '# 收件箱 😀 𠮷\r\n参谋长 → 开发者\n';

test.each([
  ['utf-8', false],
  ['utf-8', true],
  ['utf-16le', true],
  ['utf-16be', true],
  ['gb18030', false],
  ['gb18030', true],
])('%s (mark: %s) is recognised, and written back byte for byte', (encoding, bom) => {
  const bytes = iconv.encode(bom ? `\uFEFF${TEXT}` : TEXT, encoding);
  const decoded = decode(bytes)!;
  expect(decoded).toEqual({ raw: TEXT, storage: { encoding, bom } });
  expect(encode(decoded.raw, decoded.storage)).toEqual(bytes);
});

test.each([
  ['an image', Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex')],
  ['UTF-16 without a mark', Buffer.from('{}', 'utf16le')],
  ['UTF-16 that was cut short', Buffer.from('fffe7b007d', 'hex')],
  ['UTF-32', Buffer.from('fffe00007b000000', 'hex')],
  ['Latin-1', Buffer.from('café au lait', 'latin1')],
  ['UTF-8 that was cut inside a character', Buffer.from('参谋长给开发者的').subarray(0, -2)],
])('%s is no text that we know', (_, bytes) => {
  expect(decode(bytes)).toBeUndefined();
});
