export { Value, Value as default } from '@sinclair/typebox/value';
