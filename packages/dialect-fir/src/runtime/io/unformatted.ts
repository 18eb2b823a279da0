// A sequential record has its length before and after it. A stream has only the bytes.

import { byteString, type ElementType, type Storage, stringBytes } from "../storage.ts";
import { IoError } from "./errors.ts";
import type { Transfer } from "./transfer.ts";
import type { Unit } from "./units.ts";

export const MARKER_BYTES = 4;

export function isUnformatted({ options: { form, access } }: Unit): boolean {
  return form === "unformatted" || (form === undefined && access === "stream");
}

export function markerAt(content: string, position: number): number {
  return new DataView(
    stringBytes(content.slice(position, position + MARKER_BYTES).padEnd(MARKER_BYTES, "\0")).buffer,
  ).getUint32(0, true);
}

export function unformatted(storage: Storage, { file, options }: Unit, isOutput: boolean): Transfer {
  if (!file) throw new IoError("generic", "the standard units take only formatted input and output");
  const isStream = options.access === "stream";
  /** Runs an action on memory for one element. */
  const withSpare = <T>({ elementBytes }: ElementType, action: (address: number) => T): T => {
    const address = storage.alloc(elementBytes);
    const result = action(address);
    storage.host.free(address);
    return result;
  };
  if (isOutput) {
    let record = "";
    return {
      write: (value, element) =>
        withSpare(element, (address) => {
          storage.writer(element)(address, value);
          record += storage.text({ address, length: element.elementBytes });
        }),
      finish() {
        const marker = byteString(new Uint8Array(Uint32Array.of(record.length).buffer));
        const rest =
          isStream && file.position < file.content.length ? file.content.slice(file.position + record.length) : "";
        file.writeLine(isStream ? record : marker + record + marker, false);
        file.content += rest;
      },
    };
  }
  const { content } = file;
  const marker = isStream ? 0 : MARKER_BYTES;
  let position = file.position + marker;
  if (position > content.length) throw new IoError("end", "End of file during input");
  const end = isStream ? content.length : position + markerAt(content, file.position);
  return {
    read(element) {
      const length = element.elementBytes;
      position += length;
      if (position > end)
        throw isStream
          ? new IoError("end", "End of file during input")
          : new IoError("recordReadOverrun", "the input list is longer than the record");
      return withSpare(element, (address) => {
        storage.setText({ address, length }, content.slice(position - length, position));
        return storage.reader(element)(address);
      });
    },
    finish() {
      file.position = isStream ? position : end + marker;
    },
  };
}
