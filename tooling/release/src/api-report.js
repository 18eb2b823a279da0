// A package's public API as text, made from its declaration files.
import { join } from "node:path";
import ts from "typescript";
import { entryPoints, publishedPackages, ROOT } from "./packages.js";

const { factory } = ts;
const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });
const DROPPED = new Set([ts.SyntaxKind.ExportKeyword, ts.SyntaxKind.DeclareKeyword]);

const isPrivate = (node) =>
  ts.isClassElement(node) &&
  !ts.isConstructorDeclaration(node) &&
  ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Private;

/** A declaration, without what depends on where it stands or on the order in which the compiler met its types. */
function spell(declaration) {
  const file = declaration.getSourceFile();
  const print = (node) => printer.printNode(ts.EmitHint.Unspecified, node, file);
  const sorted = (nodes) =>
    nodes
      .map((node) => [print(node), node])
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([, node]) => node);
  const visit = (original) => {
    if (DROPPED.has(original.kind) || isPrivate(original)) return undefined;
    const node = ts.visitEachChild(original, visit, undefined);
    if (ts.isImportTypeNode(node) && node.qualifier && !node.isTypeOf)
      return factory.createTypeReferenceNode(node.qualifier, node.typeArguments);
    if (ts.isUnionTypeNode(node)) {
      const isImplied = ({ kind }) => kind === ts.SyntaxKind.UndefinedKeyword && original.parent.questionToken;
      return factory.createUnionTypeNode(sorted(node.types.filter((type) => !isImplied(type))));
    }
    if (ts.isTypeLiteralNode(node))
      return ts.setEmitFlags(factory.createTypeLiteralNode(sorted(node.members)), ts.EmitFlags.SingleLine);
    return node;
  };
  const text = print(visit(declaration));
  return ts.isVariableDeclaration(declaration) ? `const ${text};` : text;
}

function report(checker, program, entries) {
  const modules = new Map(
    entries.map(({ specifier, types }) => {
      const file = program.getSourceFile(types);
      if (!file) throw new Error(`${types} is missing; 'npm run dist' writes it`);
      return [checker.getSymbolAtLocation(file), specifier];
    }),
  );
  const lines = [];
  // The map grows by each namespace that is not a subpath too.
  for (const [module, specifier] of modules) {
    lines.push(`\n# ${specifier}\n`);
    for (const symbol of checker.getExportsOfModule(module).sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const target = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
      if (!target.declarations) throw new Error(`${specifier} exports '${symbol.name}', which has no declaration`);
      if (target.declarations.some(ts.isSourceFile)) {
        if (!modules.has(target)) modules.set(target, `${specifier}, namespace ${symbol.name}`);
        lines.push(`namespace ${symbol.name} = ${modules.get(target)}`);
      } else {
        const prefix = symbol.name === target.name ? "" : `as ${symbol.name}: `;
        lines.push(...target.declarations.map((declaration) => prefix + spell(declaration)));
      }
    }
  }
  return `Written by \`npm run api\`.\n${lines.join("\n")}\n`;
}

/** Each report's text, by the path of its file. */
export function apiReports() {
  const packages = publishedPackages().filter(({ manifest }) => manifest.exports);
  const roots = packages.flatMap(entryPoints).map(({ types }) => types);
  const program = ts.createProgram(roots, { module: ts.ModuleKind.NodeNext, noLib: true, types: [] });
  const checker = program.getTypeChecker();
  return new Map(
    packages.map((each) => [join(ROOT, each.folder, "api.txt"), report(checker, program, entryPoints(each))]),
  );
}
