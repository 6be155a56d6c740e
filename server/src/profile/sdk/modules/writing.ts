export * from './writingReference';
export * from './writingStyle';
