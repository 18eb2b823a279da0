import * as fir from "@terrace-ir/dialect-fir/fir";
import { cf, func, scf } from "@terrace-ir/dialect-std";
import {
  Builder,
  definePass,
  type Operation,
  type OpView,
  type Pass,
  type Pattern,
  PatternSet,
  pattern,
  SymbolScope,
  walkPostOrder,
} from "@terrace-ir/ir-core";
import * as mif from "../ir/ops.ts";
import { type Actuals, PrifCaller, temporary } from "./prif-call.ts";
import type { Procedure } from "./signatures.ts";

type Status = Pick<Actuals, "stat" | "errmsg">;

/** Puts the blocks of a construct in its place, or in an `scf.execute_region` where there can be only one block. */
function inlineConstruct({ operation, region }: OpView<typeof mif.ChangeTeam>, exits: readonly Operation[]): void {
  const { block, parentRegion } = operation;
  const leave = (build: (b: Builder) => void): void => {
    for (const exit of exits) {
      build(Builder.before(exit));
      exit.erase();
    }
  };
  if (region.blocks.length === 1) {
    leave(() => {});
    for (const op of region.entry.operations) op.moveBefore(operation);
  } else if (block && parentRegion && func.Func.is(operation.parentOp)) {
    const rest = block.splitBefore(operation);
    leave((b) => cf.br(b, rest));
    cf.br(Builder.before(operation).atEnd(block), region.entry);
    for (const each of [...region.blocks]) {
      region.remove(each);
      parentRegion.insertBefore(each, rest);
    }
  } else {
    leave((b) => b.create(scf.Yield, {}));
    Builder.before(operation).create(scf.ExecuteRegion, { results: [], region: region.take() });
  }
}

function conversions(prif: PrifCaller): Pattern[] {
  const statement = (b: Builder, procedure: Procedure, { stat, errmsg }: Status, actuals: Actuals = {}): [] => {
    prif.call(b, procedure, { ...actuals, stat, errmsg });
    return [];
  };
  const reduction = (definition: typeof mif.CoSum, numbers: Procedure, characters = numbers): Pattern =>
    pattern(definition, (op, b) => {
      const { a, result_image } = op;
      return statement(b, fir.CharacterType.is(fir.scalarOf(a.type)) ? characters : numbers, op, { a, result_image });
    });
  return [
    pattern(mif.Init, (_, b) => prif.query(b, "init")),
    pattern(mif.ThisImage, ({ coarray, team, operation }, b) => {
      if (coarray) throw operation.error("cannot take a coarray, since Flang 22 makes no PRIF handles for coarrays");
      return prif.query(b, "this_image_no_coarray", { team });
    }),
    pattern(mif.NumImages, ({ team, team_number }, b) => {
      const procedure = team ? "num_images_with_team" : team_number ? "num_images_with_team_number" : "num_images";
      return prif.query(b, procedure, { team, team_number });
    }),
    pattern(mif.TeamNumber, ({ team }, b) => prif.query(b, "team_number", { team })),
    pattern(mif.GetTeam, ({ level, team: { type } }, b) => {
      const team = fir.embox(b, temporary(b, fir.referent(type)), { type });
      prif.call(b, "get_team", { level, team });
      return team;
    }),
    pattern(mif.SyncAll, (op, b) => statement(b, "sync_all", op)),
    pattern(mif.SyncMemory, (op, b) => statement(b, "sync_memory", op)),
    pattern(mif.SyncImages, (op, b) => statement(b, "sync_images", op, { image_set: op.image_set })),
    pattern(mif.SyncTeam, (op, b) => statement(b, "sync_team", op, { team: op.team })),
    pattern(mif.CoBroadcast, (op, b) => statement(b, "co_broadcast", op, { a: op.a, source_image: op.source_image })),
    reduction(mif.CoSum, "co_sum"),
    reduction(mif.CoMin, "co_min", "co_min_character"),
    reduction(mif.CoMax, "co_max", "co_max_character"),
    pattern(mif.FormTeam, (op, b) =>
      statement(b, "form_team", op, { team_number: op.team_number, team: op.team_var, new_index: op.new_index }),
    ),
    pattern(mif.ChangeTeam, (op, b) => {
      statement(b, "change_team", op, { team: op.team });
      const exits = op.region.blocks.flatMap((block) => mif.EndTeam.match(block.last) ?? []);
      for (const exit of exits) statement(Builder.before(exit.operation), "end_team", exit);
      inlineConstruct(
        op,
        exits.map(({ operation }) => operation),
      );
      return [];
    }),
  ];
}

export const mifConvert: Pass = definePass({
  name: "mif-convert",
  summary: "Turns each mif op into a call of PRIF.",
  run(root) {
    const found: Operation[] = [];
    walkPostOrder(root, (op) => {
      if (op.name.startsWith("mif.") && !mif.EndTeam.is(op)) found.push(op);
    });
    const patterns = new Map<Operation, PatternSet>();
    for (const op of found) {
      const module = op.closest((each) => each.hasTrait(SymbolScope)) ?? root;
      const set = patterns.get(module) ?? new PatternSet(conversions(new PrifCaller(module)));
      patterns.set(module, set);
      set.apply(op);
    }
  },
});
