// The specification's flags, which Node does not have as globals.

export const USAGE = {
  mapRead: 0x1,
  copySource: 0x4,
  copyTarget: 0x8,
  uniform: 0x40,
  storage: 0x80,
  queryResolve: 0x200,
} as const;
export const COMPUTE_STAGE = 0x4;
export const READ_MODE = 0x1;
