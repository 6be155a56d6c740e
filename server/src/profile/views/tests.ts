/** Test files in an editor: the list for the Testing view, and completion. */
import type { Completion, Cursor, WorkspaceView } from '../../core/features';
import { jsonPlaceAt, keyCompletion, presentKeys, valueCompletion, valuesOf } from '../../core/jsonCompletion';
import { parseJson, propertyAt } from '../../core/json/document';
import { asSchema, schemaOfKey, type Schema } from '../../core/json/schema';
import { formOf } from '../model/form';
import { profileAt, type Profile } from '../model/profile';
import { objectShapeOf, shapeOf, type Shape } from '../model/shapes';
import { toolsetOf } from '../model/toolset';
import type { ProfileTestFileEntry } from '../testing/api';
import { isTestFile, profileTestedBy, testedStem } from '../testing/paths';
import { TEST_FILE } from '../testing/schema';
import { testFileAt } from '../testing/testFile';
import { summaryOf } from '../workspace/summary';

export function testFilesIn({ files, paths }: WorkspaceView): ProfileTestFileEntry[] {
  return paths
    .filter((path) => isTestFile(files, path))
    .map((path) => {
      const profile = profileTestedBy(files, path);
      const tests = (testFileAt(files, path)?.tests ?? []).map(({ name, node }) => {
        const { offset } = propertyAt(node, 'name')?.key ?? node;
        return { name, line: (files.read(path)?.positionAt(offset).line ?? 0) + 1 };
      });
      return { path, key: profile === undefined ? testedStem(path) : summaryOf(files, profile).key, tests };
    });
}

/** As much of a shape as completion needs: its keys and its listed values. */
function schemaOfShape(shape: Shape): Schema {
  const object = objectShapeOf(shape);
  if (object) {
    const fields = [...object.fields].map(([name, field]) => [name, schemaOfShape(field.shape)] as const);
    return { type: 'object', properties: Object.fromEntries(fields) };
  }
  if (shape.kind === 'literal') return { const: shape.value };
  if (shape.kind === 'union') return { anyOf: shape.members.map(schemaOfShape) };
  if (shape.kind === 'array') return { type: 'array', items: schemaOfShape(shape.items) };
  return shape.kind === 'opaque' ? {} : { type: shape.kind };
}

/** The schema that the profile gives to a place inside a test, such as `initial` or `expect.tools`. */
function schemaFromProfile(profile: Profile, path: string): Schema | undefined {
  switch (path) {
    case 'initial':
    case 'payload':
      return schemaOfShape(shapeOf(profile.member(`${path}Schema`)?.value));
    case 'settings': {
      const shape = formOf(profile)?.schema;
      return shape && schemaOfShape(shape);
    }
    case 'expect.tools':
      return { items: { anyOf: [...toolsetOf(profile).tools.keys()].map((key) => ({ const: key })) } };
    default:
      return undefined;
  }
}

function schemaAt(path: readonly (string | number)[], profile: Profile | undefined): Schema {
  let schema = asSchema(TEST_FILE);
  for (const [index, step] of path.entries()) {
    const own = profile && schemaFromProfile(profile, path.slice(2, index + 1).join('.'));
    schema = own ?? (typeof step === 'number' ? schema.items : schemaOfKey(schema, step)) ?? {};
  }
  return schema;
}

export function testCompletion(cursor: Cursor): Completion[] {
  const { files, file } = cursor;
  const root = isTestFile(files, file.path) ? parseJson(file.text, { comments: true }).root : undefined;
  if (!root) return [];
  const tested = profileTestedBy(files, file.path);
  const place = jsonPlaceAt(cursor);
  const schema = schemaAt(place.path, tested === undefined ? undefined : profileAt(files, tested));
  if (!place.isKey) return valuesOf(schema).map((value) => valueCompletion(cursor, place, value));
  const present = presentKeys(cursor, place, root).add('$schema');
  return Object.entries(schema.properties ?? {})
    .filter(([key]) => !present.has(key))
    .map(([key, inner]) => keyCompletion(cursor, place, key, inner));
}
