import { TextFile } from '../../core/text/textFile';
import type { CsfBox } from '../api';
import type { Cast } from '../upstream/roles';
import type { SweepRecord } from './logs';
import { parseContext } from './syntax/contextFile';
import { wrapped } from './syntax/editing';
import type { Entry } from './syntax/entry';
import { INBOX_HEADING } from './syntax/sections';

/** Parses the entry that a sweep record quotes. Its lines have no place in any file. */
export function sweptEntry({ number, header, lines }: SweepRecord, box: CsfBox, cast: Cast): Entry | undefined {
  const text = `${INBOX_HEADING}\n${wrapped(number, [header, ...lines])}\n`;
  return parseContext(new TextFile('', text), box, cast).entries[0];
}
