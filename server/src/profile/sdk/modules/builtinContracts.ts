import { LEGACY_CONTRACTS } from '../../upstream/contracts';

export * from '../contracts';
export const DirectorInitialSchema = LEGACY_CONTRACTS.DirectorInitialSchema();
