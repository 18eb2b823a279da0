/** How deep regions, types, attributes and affine expressions may nest, all together and through aliases. */
export const MAX_NESTING = 400;

/** The most dimensions of a type. Lowering nests a loop for each. */
export const MAX_RANK = 128;

/** The most characters of one input. */
export const MAX_INPUT_LENGTH = 256 * 2 ** 20;

/**
 * What one input may hold, so that its IR fits in a heap of 1 GB: about a million ops. Each of these counts by its
 * weight. The elements of a dense constant are packed, and do not count.
 */
export const MAX_PARTS = 5_000_000;
export const WEIGHTS = { op: 4, block: 4, attribute: 2, listItem: 1 } as const;

/** The most characters that the aliases inside one alias may stand for. */
export const MAX_ALIAS_EXPANSION = 16 * 2 ** 20;
