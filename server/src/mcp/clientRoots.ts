/** A host often starts its servers in its own folder or the user's home, and tells them the workspace as "roots". */
import { fileURLToPath } from 'node:url';
import { nodeDisk } from '../service';
import { canonical } from '../service/basics';
import type { Server } from './mcpSdk';
import { ServedFolders } from './servedFolders';

const ANSWER_MS = 5000;

function folderOf(uri: string): string | undefined {
  try {
    const path = canonical(fileURLToPath(uri));
    return nodeDisk.stat(path)?.kind === 'directory' ? path : undefined;
  } catch {
    // It names no file on this machine.
    return undefined;
  }
}

/** Asked for each call, because roots change and not every client says so. Undefined when it has none. */
export async function clientRoots(server: Server, cwd: string): Promise<ServedFolders | undefined> {
  if (!server.getClientCapabilities()?.roots) return undefined;
  const answer = await server.listRoots(undefined, { timeout: ANSWER_MS }).catch(() => undefined);
  const folders = (answer?.roots ?? []).flatMap(({ uri }) => folderOf(uri) ?? []);
  return folders.length > 0 ? new ServedFolders(folders, cwd, { prefersCwd: true }) : undefined;
}
