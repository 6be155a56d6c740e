import type { Operation } from '../../core/operation';
import { config } from './config';
import { init } from './init';
import { override } from './override';

export const PROFILE_OPERATIONS: readonly Operation[] = [config, init, override];
