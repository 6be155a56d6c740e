/** Builds the TypeScript server plugin as a whole package, with declarations generated from the SDK's source. */
import * as fs from 'node:fs';
import { posix } from 'node:path';
import { TYPESCRIPT_PLUGIN } from '../../client/manifest/profile';
import { license, version } from '../../package.json';
import { MODULES } from '../../server/src/profile/upstream/modules';
import { bundle, emit, ROOT, shippedPackages } from './bundle';

const PACKAGE = 'typescript-plugin';
const SOURCE = `${ROOT.replaceAll('\\', '/')}/server/src`;
const TYPEBOX = `${ROOT}/node_modules/@sinclair/typebox`;

export async function buildTypescriptPlugin(): Promise<void> {
  emit(`${PACKAGE}/package.json`, JSON.stringify({ name: TYPESCRIPT_PLUGIN, version, license, main: 'index.js' }));
  await bundle('server/src/profile/typescriptPlugin/index.ts', `${PACKAGE}/index.js`, {
    // The TypeScript server calls `module.exports` itself, not its `default`.
    footer: { js: 'module.exports = module.exports.default;' },
  });
}

function copyTypeBox(): void {
  const folder = `${TYPEBOX}/build/cjs`;
  for (const name of fs.readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    if (name.endsWith('.d.ts')) emit(`${PACKAGE}/types/typebox/${name}`, fs.readFileSync(`${folder}/${name}`));
  }
  shippedPackages.add(TYPEBOX);
}

/** Rewrites imports of TypeBox to a relative path to our copy, which resolves under every project's options. */
function withBundledTypeBox(name: string, declarations: string): string {
  const top = posix.relative(`/${posix.dirname(name)}`, '/');
  return declarations.replace(/(?<=['"])@sinclair\/typebox([\w/]*)(?=['"])/g, `${top}/typebox$1/index`);
}

export async function buildProfileTypes(): Promise<void> {
  const { default: ts } = await import('typescript');
  const names = new Set(Object.values(MODULES).map(({ entry }) => `profile/sdk/modules/${entry}`));
  const config: unknown = JSON.parse(fs.readFileSync(`${ROOT}/tsconfig.json`, 'utf8'));
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT);
  const program = ts.createProgram(
    [...names].map((name) => `${SOURCE}/${name}.ts`),
    { ...options, noEmit: false, incremental: false, declaration: true, emitDeclarationOnly: true, noCheck: true },
  );
  // `names` grows during this loop: each emitted declaration adds the files that it imports.
  for (const name of names) {
    const file = program.getSourceFile(`${SOURCE}/${name}.ts`);
    if (!file) throw new Error(`The SDK's declarations import ${name}, which is not a source file.`);
    const { diagnostics } = program.emit(file, (_, text) => {
      emit(`${PACKAGE}/types/${name}.d.ts`, withBundledTypeBox(name, text));
      for (const { fileName } of ts.preProcessFile(text).importedFiles) {
        if (fileName.startsWith('.')) names.add(posix.join(name, '..', fileName));
      }
    });
    if (diagnostics[0])
      throw new Error(`${name}: ${ts.flattenDiagnosticMessageText(diagnostics[0].messageText, '\n')}`);
  }
  copyTypeBox();
}
