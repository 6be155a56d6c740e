import type { Host } from '../../host';

export function registerPreviewCommands(_host: Host): void {}
