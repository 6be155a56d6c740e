import * as fs from 'node:fs';
import * as path from 'node:path';
import { emit, shippedPackages } from './bundle';

function noticeOf(folder: string): string {
  const read = (name: string): string => fs.readFileSync(path.join(folder, name), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json')) as Record<string, string>;
  const texts = fs.readdirSync(folder).filter((file) => /^(licen[cs]e|notice|thirdpartynotice)/i.test(file));
  return [`${name} ${version} (${license ?? 'see below'})`, ...texts.map(read)].join('\n\n');
}

/** Writes one file with the licence of every package whose code we ship. */
export function writeNotices(): void {
  const notices = [...new Set([...shippedPackages].map(noticeOf))].sort();
  emit(
    'THIRD-PARTY-NOTICES.txt',
    `${['Agent Contracts includes the following software.', ...notices].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`,
  );
}
