import type { Host } from '../../host';

export function registerCsfCommands(_host: Host): void {}
