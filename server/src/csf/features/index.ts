import type { Features } from '../../core/features';
import { completion } from './completion';
import { navigation } from './hover';
import { lenses } from './lenses';
import { outline } from './outline';
import { taskLenses } from './taskLenses';

export const FEATURES: readonly Features[] = [completion, navigation, outline, lenses, taskLenses];
