/** Flang's values of `iostat=`. */
export const IOSTAT = {
  end: -1,
  endOfRecord: -2,
  noSuchFile: 2,
  fileExists: 17,
  generic: 1000,
  recordWriteOverrun: 1001,
  recordReadOverrun: 1002,
  internalWriteOverrun: 1003,
  format: 1004,
  keyword: 1005,
  writeToReadOnly: 1011,
  readFromWriteOnly: 1012,
  unitOverflow: 1029,
  badReal: 1030,
  integerOverflow: 1035,
} as const;

/** A condition that `iostat=`, `err=`, `end=` or `eor=` may catch. */
export class IoError extends Error {
  constructor(
    readonly condition: keyof typeof IOSTAT,
    message: string,
  ) {
    super(message);
  }
}
