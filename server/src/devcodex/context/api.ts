/** The shapes that the client sees. */
export {};
