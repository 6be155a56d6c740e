import type { Features } from '../../core/features';
import { completion } from './completion';
import { definition } from './definition';
import { hover } from './hover';
import { symbols, workspaceSymbols } from './symbols';

export const languageFeatures: Features = { completion, hover, definition, symbols, workspaceSymbols };
