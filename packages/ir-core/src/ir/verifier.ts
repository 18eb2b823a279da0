import { IsolatedFromAbove, NoTerminator, Terminator } from "../define/traits.ts";
import { verifyDeclared } from "../define/verify-declared.ts";
import { locate, TerraceError } from "../diagnostics/diagnostic.ts";
import { verifyControlFlow } from "../interfaces/control-flow.ts";
import type { Block } from "./block.ts";
import { Dominance } from "./dominance.ts";
import type { Operation } from "./operation.ts";
import { SymbolTables } from "./symbols.ts";
import type { Value } from "./value.ts";

/**
 * Throws a located error at the first fault in an operation or its contents.
 *
 * The order is a promise to verifiers. When an op's own `verify` runs, its fields and those of the enclosing ops meet
 * their declarations, and all ops inside it are valid. `verifySymbolUses` runs last, when all ops are valid.
 */
export function verify(root: Operation): void {
  new Verifier().run(root);
}

function verifyDialectAttributes(op: Operation): void {
  for (let i = 0; i < op.attributes.length; i++) {
    const attribute = op.attributes[i];
    const dot = attribute.name.indexOf(".");
    if (dot > 0) op.context.dialect(attribute.name.slice(0, dot))?.verifyAttribute?.(op, attribute);
  }
}

class Verifier {
  private readonly dominance = new Dominance();
  private readonly symbolUsers: Operation[] = [];

  run(root: Operation): void {
    this.operation(root, undefined, false);
    const symbols = new SymbolTables();
    for (const op of this.symbolUsers) op.definition.spec.verifySymbolUses?.(op.definition.view(op), op, symbols);
  }

  private operation(op: Operation, isolated: Operation | undefined, reachable: boolean): void {
    const { definition } = op;
    try {
      if (op.next && (op.successors.length > 0 || op.hasTrait(Terminator)))
        throw op.error("must be the last op of its block");
      for (let index = 0; index < op.operandUses.length; index++) {
        const { value } = op.operandUses[index];
        if (value.block !== op.block || (value.definingOp && !value.definingOp.isBefore(op))) {
          this.operand(op, value, index, isolated, reachable);
        }
      }
      if (definition.isRegistered) verifyDeclared(op);
      if (op.regions.length > 0) this.regions(op, op.hasTrait(IsolatedFromAbove) ? op : isolated);
      for (let i = 0; i < definition.traitVerifiers.length; i++) definition.traitVerifiers[i](op);
      definition.spec.verify?.(definition.view(op), op);
      if (op.regions.length > 0 || op.successors.length > 0) verifyControlFlow(op);
      if (op.attributes !== definition.layout.defaults) verifyDialectAttributes(op);
    } catch (error) {
      throw locate(error, op.location);
    }
    if (definition.spec.verifySymbolUses) this.symbolUsers.push(op);
  }

  private operand(op: Operation, value: Value, index: number, isolated: Operation | undefined, reachable: boolean) {
    if (isolated && !isolated.defines(value)) {
      throw op
        .error(`uses operand #${index} from outside '${isolated.name}', which is isolated from above`)
        .withNote("the operand is defined here", value.location);
    }
    if (reachable && !this.dominance.isAvailable(value, op)) {
      throw op
        .error(`operand #${index} does not dominate this use`)
        .withNote("the operand is defined here", value.location);
    }
  }

  private regions(op: Operation, isolated: Operation | undefined): void {
    for (const region of op.regions) {
      if (region.isEmpty) continue;
      if (region.entry.branches.length > 0) throw op.error("has a branch to the entry block of a region");
      for (const block of region.blocks) this.ending(block, op);
      for (const block of region.blocks) {
        const reachable = block.isEntry || this.dominance.tree(region).isReachable(block);
        for (let nested = block.first; nested; nested = nested.next) this.operation(nested, isolated, reachable);
      }
    }
  }

  private ending(block: Block, parent: Operation): void {
    const { last, region } = block;
    if (last?.successors.some((successor) => successor.region !== region)) {
      throw last.error("branches to a block of another region");
    }
    if (region!.blocks.length === 1 && (parent.hasTrait(NoTerminator) || !parent.definition.isRegistered)) return;
    if (!last) throw parent.error("has an empty block; each block must end in a terminator");
    if (last.definition.isRegistered && !last.hasTrait(Terminator)) {
      throw new TerraceError(`a block must end in a terminator, but this one ends in '${last.name}'`, last.location);
    }
  }
}
