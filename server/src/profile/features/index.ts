import type { Features } from '../../core/features';
import { completion } from './completion';
import { definition } from './definition';
import { hover } from './hover';
import { references, rename, renameSpan } from './rename';
import { symbols, workspaceSymbols } from './symbols';

export const languageFeatures: Features = {
  completion,
  hover,
  definition,
  references,
  renameSpan,
  rename,
  symbols,
  workspaceSymbols,
};
