/** Why some loops are left as they are. It is thrown before anything has changed. */
export class Declined extends Error {}
