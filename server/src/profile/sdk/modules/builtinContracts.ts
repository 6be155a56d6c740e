import { LEGACY_CONTRACTS } from '../tables/contracts';

export * from '../contracts';
export const DirectorInitialSchema = LEGACY_CONTRACTS.DirectorInitialSchema();
