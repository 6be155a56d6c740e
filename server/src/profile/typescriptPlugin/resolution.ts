import type * as TS from 'typescript';
import { rowOf } from '../../core/values';
import { DSL_MODULE, MODULES, SDK_MODULE } from '../upstream/modules';
import { isNeuroBookFile } from './scope';

/** Our `.d.ts` file for a module. React's JSX runtime, the default without `@jsxImportSource`, means the SDK's. */
function declarationOf(specifier: string, typesFolder: string): string | undefined {
  const entry = rowOf(MODULES, specifier.replace(/^react(?=\/jsx-)/, SDK_MODULE))?.entry;
  return entry && `${typesFolder}/profile/sdk/modules/${entry}.d.ts`;
}

/**
 * Resolves the SDK's modules to our declarations where the project cannot resolve them. Without the host's source,
 * TypeBox is ours even when another is installed, because our SDK would not accept that one's schemas.
 */
export function addBundledTypes(ts: typeof TS, host: TS.LanguageServiceHost, typesFolder: string): void {
  const resolve = host.resolveModuleNameLiterals?.bind(host);
  if (!resolve) return;
  host.resolveModuleNameLiterals = (literals, path, reference, options, file, reused) => {
    const results = resolve(literals, path, reference, options, file, reused);
    if (!literals.some(({ text }) => declarationOf(text, typesFolder))) return results;
    const hasHost = [SDK_MODULE, DSL_MODULE].some(
      (name) => ts.resolveModuleName(name, path, options, host).resolvedModule,
    );
    const isOurs = isNeuroBookFile(file);
    return results.map((result, index) => {
      const specifier = literals[index]?.text ?? '';
      // In a checkout with no `node_modules`, the host's own schemas need TypeBox too, or every field has the type `any`.
      const isWanted = isOurs || (hasHost && specifier.includes('typebox'));
      const resolvedFileName = isWanted ? declarationOf(specifier, typesFolder) : undefined;
      if (resolvedFileName === undefined || (hasHost && result.resolvedModule)) return result;
      return { resolvedModule: { resolvedFileName, extension: ts.Extension.Dts, isExternalLibraryImport: true } };
    });
  };
}
