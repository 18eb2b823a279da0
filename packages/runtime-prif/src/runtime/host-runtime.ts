// The host functions that `functions.ts` declares.
import type { Descriptor, Host, HostRuntime } from "@terrace-ir/dialect-std/abi";
import { alone, EVERY_IMAGE } from "../transport/transport.ts";
import { characterReduction, numericReduction, type Reduction } from "./combine.ts";
import { ARRAYS, CHARACTER_UNITS, ELEMENTS, type Element, OPERATORS, type Operator } from "./elements.ts";
import { IMAGE_SERVICE, Image } from "./image.ts";
import { Sections } from "./sections.ts";
import { ErrorCondition } from "./statements.ts";

type Procedure = (...args: never[]) => void;

function collectives(image: Image, sections: Sections): Record<string, Procedure> {
  const procedures: Record<string, Procedure> = {};
  const addReduction = (name: string, operator: Operator, element: Element, of: (a: Descriptor) => Reduction): void => {
    const size = ARRAYS[element].BYTES_PER_ELEMENT;
    const reduce = (a: Descriptor, root: number): void =>
      sections.use(a, size, (span) => image.current.reduce(span, of(a), root));
    procedures[name] = (a: Descriptor) => reduce(a, EVERY_IMAGE);
    procedures[`${name}_to`] = (a: Descriptor, to: number) => reduce(a, image.current.positionOf(to, `co_${operator}`));
  };
  for (const element of ELEMENTS) {
    procedures[`co_broadcast_${element}`] = (a: Descriptor, source: number) => {
      const root = image.current.positionOf(source, "co_broadcast");
      sections.use(a, ARRAYS[element].BYTES_PER_ELEMENT, (span) => image.current.broadcast(span, root));
    };
    for (const operator of OPERATORS) {
      const reduction = numericReduction(operator, element);
      addReduction(`co_${operator}_${element}`, operator, element, () => reduction);
    }
  }
  for (const unit of CHARACTER_UNITS)
    for (const operator of ["min", "max"] as const)
      addReduction(`co_${operator}_character_${unit}`, operator, unit, ({ sizes }) =>
        characterReduction(operator, unit, sizes.at(-1) ?? 1),
      );
  return procedures;
}

function imageControl(image: Image, sections: Sections, host: Host): Record<string, Procedure> {
  const storeTeam = ({ aligned, offset }: Descriptor, handle: bigint): void =>
    host.view.setBigInt64(aligned + 8 * offset, handle, true);
  return {
    sync_all: () => image.current.synchronize("sync all"),
    // Images share no variables, so there is nothing to order.
    sync_memory() {},
    sync_images: (set: Descriptor) =>
      sections.use(set, 4, ({ memory, start, length }) =>
        image.syncImages(Array.from(new Int32Array(memory.buffer, start, length / 4))),
      ),
    sync_images_all: () => image.syncImages(),
    sync_team: (team: bigint) => image.syncTeam(team),
    form_team: (number: bigint, team: Descriptor) => storeTeam(team, image.formTeam(number)),
    form_team_with_index: (number: bigint, team: Descriptor, index: number) =>
      storeTeam(team, image.formTeam(number, index)),
    change_team: (team: bigint) => image.changeTeam(team),
    end_team: () => image.endTeam(),
  };
}

const BLANK = 0x20;

const runtime: HostRuntime = (host) => {
  const given = host.services[IMAGE_SERVICE];
  const image = given instanceof Image ? given : new Image(alone);
  const sections = new Sections(host);
  let lastError = new Uint8Array(0);
  const functions: Record<string, (...args: never[]) => unknown> = {
    prif_this_image: () => image.current.position + 1,
    prif_this_image_with_team: (team: bigint) => image.team(team).position + 1,
    prif_num_images: () => image.current.members.length,
    prif_num_images_with_team: (team: bigint) => image.team(team).members.length,
    prif_num_images_with_team_number: (number: bigint) => image.sizeOfTeam(number),
    prif_team_number: () => image.current.number,
    prif_team_number_with_team: (team: bigint) => image.team(team).number,
    prif_get_team: (level: number) => image.getTeam(level),
    prif_errmsg_length: () => lastError.length,
    prif_errmsg: (text: Descriptor) =>
      sections.use(text, 1, ({ memory, start, length }) =>
        memory.fill(BLANK, start, start + length).set(lastError.subarray(0, length), start),
      ),
  };
  const statements = { ...imageControl(image, sections, host), ...collectives(image, sections) };
  for (const [name, procedure] of Object.entries(statements)) {
    // What an image prints before it meets others comes out before what they print afterwards.
    const run = (...args: never[]): void => {
      host.flush();
      procedure(...args);
    };
    functions[`prif_${name}`] = run;
    functions[`prif_${name}_stat`] = (...args) => {
      try {
        run(...args);
        return 0;
      } catch (error) {
        if (!(error instanceof ErrorCondition)) throw error;
        lastError = new TextEncoder().encode(error.message);
        return error.stat;
      }
    };
  }
  return functions;
};

export default runtime;
