/** How an invocation touches memory. Compiled code passes the place in this list. */
export const ACCESS_KINDS = ["read", "write", "atomic"] as const;
export type AccessKind = (typeof ACCESS_KINDS)[number];
