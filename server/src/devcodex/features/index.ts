import type { Features, Lookups } from '../../core/features';
import { authorityAt, claimHover } from './claims';
import { configCompletion } from './configCompletion';
import { configHover } from './configHover';
import { baseKeyAt, overlayKeysAt, overrideHints } from './configLayers';
import { effectiveConfigDocument } from './documents';
import { initFolders } from './initFolders';
import { overrideActions, profileLenses } from './lenses';
import { baseItem, inherited, layeredFiles, projects, users } from './lookups';
import { markdownCompletion } from './markdownCompletion';
import { cataloguedFileAt, featureSymbols } from './markdownNavigation';
import { truthMatrixDocument } from './truthMatrix';

export const LOOKUPS = {
  'devcodex.projects': projects,
  'devcodex.users': users,
  'devcodex.baseItem': baseItem,
  'devcodex.inherited': inherited,
  'devcodex.layeredFiles': layeredFiles,
  'devcodex.initFolders': initFolders,
} satisfies Lookups;

export const profileFeatures: Features = {
  completion: (cursor) => [...configCompletion(cursor), ...markdownCompletion(cursor)],
  hover: (cursor) => configHover(cursor) ?? claimHover(cursor),
  definition: (cursor) => [...baseKeyAt(cursor), ...cataloguedFileAt(cursor), ...authorityAt(cursor)],
  references: overlayKeysAt,
  inlayHints: overrideHints,
  codeLenses: profileLenses,
  actions: overrideActions,
  symbols: featureSymbols,
  workspaceSymbols: featureSymbols,
  documents: { config: effectiveConfigDocument, truth: truthMatrixDocument },
  lookups: LOOKUPS,
};
