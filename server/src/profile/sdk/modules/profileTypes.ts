export type * from '../types/context';
export type * from '../types/definition';
export type * from '../types/form';
export type * from '../types/home';
export type * from '../types/messages';
export type * from '../types/nodes';
export type * from '../types/runtime';
export type * from '../types/tools';
