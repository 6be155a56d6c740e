export const MAX_FILE_MIB = 8;
export const MAX_FILE_BYTES = MAX_FILE_MIB * 1024 * 1024;
export const MAX_NESTING = 256;
