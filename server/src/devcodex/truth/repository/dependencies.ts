/** What a project's packages depend on. */
import { semver } from '../../../core/runtime/libraries';
import { UNVERIFIABLE, type Verdict } from '../claim';
import type { Field, NpmManifest } from './manifests';
import { locationOf, type Repository } from './repository';

interface Declaration {
  readonly manifest: NpmManifest;
  readonly field: Field;
}

/** Servers and runtimes. An npm package of such a name is a driver, whose version is another. */
const PRODUCTS =
  /^(?:mongo(?:db)?|redis|mysql|mariadb|postgres(?:ql)?|sqlite3?|elasticsearch|memcached|clickhouse|mssql|kafka|nats|minio|consul|nginx|docker|git|python|node|node\.js|npm|pnpm|yarn|bun|deno|vscode)$/;

export function isProduct(name: string): boolean {
  return PRODUCTS.test(name.toLowerCase());
}

/** The root's first. */
export function declarationsOf({ packages }: Repository, name: string): Declaration[] {
  return packages.flatMap((manifest) => (manifest.dependencies.get(name) ?? []).map((field) => ({ manifest, field })));
}

function isRange({ field: { text } }: Declaration): boolean {
  return semver.validRange(text) !== null;
}

/** Whether some package declares a range of `name` that meets the claimed one. With none at all, it is stale. */
export function dependencyVerdict(repository: Repository, name: string, range: string): Verdict {
  const { packages } = repository;
  const declared = declarationsOf(repository, name);
  const answer = ({ manifest, field }: Declaration, status: Verdict['status']): Verdict => ({
    status,
    sources: [locationOf(manifest, field)],
    actual: field.text,
  });
  const meeting = declared.find((each) => isRange(each) && semver.intersects(each.field.text, range));
  if (meeting) return answer(meeting, 'aligned');
  const [first] = packages;
  if (!first || !declared.every(isRange) || packages.some(({ isSound }) => !isSound)) return UNVERIFIABLE;
  return declared[0] ? answer(declared[0], 'stale') : { status: 'stale', sources: [{ path: first.path }] };
}
