import type { AffineMap, IntegerSet } from "./affine-map.ts";
import { Attribute } from "./attribute.ts";
import { Uniquer } from "./uniquer.ts";

export class AffineMapAttr extends Attribute {
  private static readonly table = new Uniquer<AffineMapAttr>();

  private constructor(readonly map: AffineMap) {
    super();
  }

  static get(map: AffineMap): AffineMapAttr {
    return AffineMapAttr.table.find(map.id) ?? AffineMapAttr.table.add(map.id, new AffineMapAttr(map));
  }

  override get alias(): string {
    return "map";
  }

  print(): string {
    return `affine_map<${this.map}>`;
  }
}

export class IntegerSetAttr extends Attribute {
  private static readonly table = new Uniquer<IntegerSetAttr>();

  private constructor(readonly set: IntegerSet) {
    super();
  }

  static get(set: IntegerSet): IntegerSetAttr {
    return IntegerSetAttr.table.find(set.id) ?? IntegerSetAttr.table.add(set.id, new IntegerSetAttr(set));
  }

  override get alias(): string {
    return "set";
  }

  print(): string {
    return `affine_set<${this.set}>`;
  }
}
