export { type ImageCalls, imageCalls } from "./builders.ts";
export { prif } from "./extension.ts";
export type { ImagesProgram } from "./launch/job.ts";
export { STAT_INVALID_ARGUMENT, STAT_STOPPED_IMAGE } from "./runtime/statements.ts";
export { type ImagesOptions, images } from "./target.ts";
