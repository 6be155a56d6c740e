// Written by `npm run generate` from every `defineRule` in this family.
export { encoding, tooLarge, unreadable, tooDeep, internalError } from './fileRules';
export { invalidSettings } from './invalidSettings';
export { unusedSuppression } from './unusedSuppression';
