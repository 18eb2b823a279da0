export { sparse } from "./dialect.ts";
