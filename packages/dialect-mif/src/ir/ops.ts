import * as fir from "@terrace-ir/dialect-fir/fir";
import {
  AnyComplex,
  AnyFloat,
  AnyInteger,
  anyOf,
  defineOp,
  hasParent,
  i32,
  i64,
  indexType,
  noneType,
  optional,
  Terminator,
  type TypeConstraint,
} from "@terrace-ir/ir-core";

// The ops declare no effects, so nothing moves across them. Even a query depends on the current team.

const Integer = anyOf(AnyInteger, indexType);
const Team = fir.AnyReferenceOrBox;
const status = { stat: optional(fir.AnyReference), errmsg: optional(fir.AnyReferenceOrBox) };
const STATUS = "(`stat` $stat^)? (`errmsg` $errmsg^)?";
const SIGNATURE = "attr-dict `:` functional-type(operands, results)";
const OPERAND_TYPES = "attr-dict `:` `(` type(operands) `)`";

export const Init = defineOp("mif.init", {
  summary: "Starts the runtime for images.",
  results: { stat: i32 },
  format: "`->` type($stat) attr-dict",
});

export const NumImages = defineOp("mif.num_images", {
  summary: "The number of images in the current team, in a given one, or in the sibling team with a number.",
  operands: { team_number: optional(AnyInteger), team: optional(Team) },
  results: { res: i32 },
  format: `(\`team_number\` $team_number^)? (\`team\` $team^)? ${SIGNATURE}`,
  verify({ team, team_number }, op) {
    if (team && team_number) throw op.error("takes a team or a team number, not both");
  },
});

export const ThisImage = defineOp("mif.this_image", {
  summary: "The number of this image in the current team or a given one, or its cosubscript in a coarray.",
  operands: { coarray: optional(fir.BoxType), dim: optional(AnyInteger), team: optional(Team) },
  results: { res: i32 },
  format: `(\`coarray\` $coarray^)? (\`team\` $team^)? (\`dim\` $dim^)? ${SIGNATURE}`,
  verify({ coarray, dim }, op) {
    if (dim && !coarray) throw op.error("has a dimension, but no coarray");
  },
});

export const SyncAll = defineOp("mif.sync_all", {
  summary: "Waits for all images of the current team.",
  operands: status,
  format: `${STATUS} ${SIGNATURE}`,
});

export const SyncImages = defineOp("mif.sync_images", {
  summary: "Waits for each image of a set to name this one in turn. Without a set, it is all of the current team.",
  operands: { image_set: optional(fir.AnyReferenceOrBox), ...status },
  format: `(\`image_set\` $image_set^)? ${STATUS} ${SIGNATURE}`,
  verify({ image_set: set }, op) {
    if (set && !(Integer.is(fir.scalarOf(set.type)) && fir.extentsOf(set.type).length <= 1))
      throw op.error(`expects an integer or a list of integers as its images, got ${set.type}`);
  },
});

export const SyncMemory = defineOp("mif.sync_memory", {
  summary: "Ends one segment and begins another.",
  operands: status,
  format: `${STATUS} ${SIGNATURE}`,
});

export const SyncTeam = defineOp("mif.sync_team", {
  summary: "Waits for all images of a team.",
  operands: { team: Team, ...status },
  format: `$team ${STATUS} ${SIGNATURE}`,
});

export const CoBroadcast = defineOp("mif.co_broadcast", {
  summary: "Copies a variable from one image to all others of the current team.",
  operands: { a: fir.BoxType, source_image: Integer, ...status },
  format: `$a \`source\` $source_image ${STATUS} ${OPERAND_TYPES}`,
  verify({ a }, op) {
    if (fir.scalarOf(a.type) === noneType) throw op.error("cannot broadcast a polymorphic variable");
  },
});

function reduction(name: string, what: string, element: TypeConstraint) {
  return defineOp(`mif.${name}`, {
    summary: `Replaces each element with its ${what} over the current team, on one image or on all.`,
    operands: { a: fir.BoxType, result_image: optional(Integer), ...status },
    format: `$a (\`result\` $result_image^)? ${STATUS} ${OPERAND_TYPES}`,
    verify({ a }, op) {
      const scalar = fir.scalarOf(a.type);
      if (!element.is(scalar)) throw op.error(`expects elements that are ${element.summary}, got ${scalar}`);
    },
  });
}

export const CoSum = reduction("co_sum", "sum", anyOf(AnyInteger, AnyFloat, AnyComplex));
export const CoMin = reduction("co_min", "minimum", anyOf(AnyInteger, AnyFloat, fir.CharacterType));
export const CoMax = reduction("co_max", "maximum", anyOf(AnyInteger, AnyFloat, fir.CharacterType));

export const FormTeam = defineOp("mif.form_team", {
  summary: "Divides the current team into one team for each number that its images give.",
  operands: { team_number: Integer, team_var: fir.BoxType, new_index: optional(Integer), ...status },
  format: `\`team_number\` $team_number \`team_var\` $team_var (\`new_index\` $new_index^)? ${STATUS} ${SIGNATURE}`,
});

export const EndTeam = defineOp("mif.end_team", {
  summary: "Waits for the current team, and returns to its parent.",
  operands: status,
  traits: [Terminator, hasParent("mif.change_team")],
  format: `${STATUS} ${SIGNATURE}`,
});

export const ChangeTeam = defineOp("mif.change_team", {
  summary: "Runs its region with a team as the current one.",
  operands: { team: Team, ...status },
  regions: { region: "any" },
  format: `$team ${STATUS} ${OPERAND_TYPES} $region`,
  verify({ region }, op) {
    if (!region.blocks.some((block) => EndTeam.is(block.last)))
      throw op.error("expects a 'mif.end_team' in its region");
    if (region.entry.arguments.length > 0) throw op.error("expects a region without arguments");
  },
});

export const GetTeam = defineOp("mif.get_team", {
  summary: "The current team, its parent or the initial team.",
  operands: { level: optional(Integer) },
  results: { team: fir.BoxType },
  format: `(\`level\` $level^)? ${SIGNATURE}`,
});

export const TeamNumber = defineOp("mif.team_number", {
  summary: "The number with which the current team, or a given one, was formed. That of the initial team is -1.",
  operands: { team: optional(Team) },
  results: { res: i64 },
  format: `(\`team\` $team^)? ${SIGNATURE}`,
});
