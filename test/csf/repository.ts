import { workspace, type Fixture } from '../support/workspace';

/** A workspace whose files are committed. `as` gives the findings of `check --as`. */
export function repository(fixture: Fixture) {
  const ws = workspace(fixture);
  const commit = () => [ws.git('add', '-A'), ws.git('commit', '-qm', 'work')];
  ws.git('init', '-q', '-b', 'main');
  commit();
  const as = async (role: string, ...more: string[]) =>
    (await ws.findings('--as', role, ...more))
      .filter((each) => !each.includes('ready-to-sweep'))
      .map((each) => each.replace('csf/', ''));
  return { ...ws, commit, as };
}
