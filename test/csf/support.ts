import { Refusal } from '../../server/src/core/errors';
import { TextFile } from '../../server/src/core/text/textFile';
import { parseContext } from '../../server/src/csf/model/syntax/contextFile';
import { Cast } from '../../server/src/csf/upstream/roles';
import { loadOperations } from '../../server/src/service';
import { MEMORY_ROOT, memoryWorkspace } from '../support/memoryDisk';
import type { Fixture } from '../support/workspace';

export {
  cosInbox,
  devInbox,
  entry,
  inbox,
  ANSWERED,
  CLOSED,
  QUESTION,
  TASK,
} from '../../server/src/csf/rules/examples';

export const CAST = new Cast(['写作者']);

export function parse(text: string, box: 'cos' | 'dev' = 'dev') {
  return parseContext(new TextFile('', text), box, CAST);
}

/** Runs operations on a workspace in memory. A refusal comes back as `{refused: CODE}`. */
export async function project(fixture: Fixture) {
  const memory = memoryWorkspace(fixture);
  const operations = await loadOperations();
  const run = async (name: string, input: object = {}): Promise<Record<string, never>> => {
    const bound = operations.find(({ operation }) => operation.name === name)!;
    const environment = { cwd: MEMORY_ROOT, files: memory.files(), writer: memory.writer, language: 'en' as const };
    const quiet = { signal: new AbortController().signal, log: () => {}, progress: () => {} };
    return bound.run(input, { ...environment, ...quiet }).catch((error) => {
      if (error instanceof Refusal) return { refused: error.code };
      throw error;
    }) as never;
  };
  const texts = () =>
    Object.fromEntries(
      [...memory.content].map(([path, bytes]) => [path.slice(MEMORY_ROOT.length + 1), bytes.toString()]),
    );
  return { run, texts };
}
