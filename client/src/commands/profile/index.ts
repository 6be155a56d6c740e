import type { Host } from '../../host';

export function registerProfileCommands(_host: Host): void {}
