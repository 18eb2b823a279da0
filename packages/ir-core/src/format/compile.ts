import type { TextParser } from "../text/text-parser.ts";
import { type FormatElement, readFormat } from "./elements.ts";

/** A compiled piece of a format. Parsing fills a `State`; printing reads a `Subject`. */
export interface Piece<Parser, State, Printer, Subject> {
  parse(p: Parser, state: State): void;
  print(p: Printer, subject: Subject): string;
  /** Parses the piece if it starts here. Only such a piece can open an optional group. */
  parseIfPresent?(p: Parser, state: State): boolean;
  /** For an optional attribute or parameter: parses it where what came before says that it is there. */
  parseRequired?(p: Parser, state: State): void;
  /** Whether there is something to print. Only such a piece can anchor an optional group. */
  isPresent?(subject: Subject): boolean;
  /** The piece prints its own leading space, and only when it prints anything. */
  readonly spacesItself?: boolean;
  /** For a unit attribute: sets it. Inside a group it is not spelled, since the group's presence says it. */
  setFlag?(state: State): void;
}

type AnyPiece = Piece<any, any, any, any>;

/** Compiles a format, with `leaf` giving the meaning of its variables and directives. */
export function compileFormat<Parser extends TextParser, State, Printer, Subject>(
  owner: string,
  format: string,
  leaf: (element: FormatElement) => Piece<Parser, State, Printer, Subject>,
): Piece<Parser, State, Printer, Subject> {
  try {
    return sequence(new FormatCompiler(leaf).pieces(readFormat(format), false));
  } catch (cause) {
    throw new TypeError(`the format of '${owner}' is wrong: ${(cause as Error).message}`, { cause });
  }
}

function sequence(pieces: readonly AnyPiece[]): AnyPiece {
  const [parsers, printers] = [pieces.map((piece) => piece.parse), pieces.map((piece) => piece.print)];
  return {
    parse(p, state) {
      for (let i = 0; i < parsers.length; i++) parsers[i](p, state);
    },
    print(p, subject) {
      let text = "";
      for (let i = 0; i < printers.length; i++) text += printers[i](p, subject);
      return text;
    },
  };
}

/** Spacing is decided while compiling, from the element before, as upstream decides it. */
class FormatCompiler {
  private wantsSpace = true;
  private afterPunctuation = false;

  constructor(private readonly leaf: (element: FormatElement) => AnyPiece) {}

  pieces(elements: readonly FormatElement[], inGroup: boolean): AnyPiece[] {
    return elements.map((element, i) => {
      if (element.kind === "literal") return this.literal(element.text);
      if (element.kind === "whitespace") return this.whitespace(element.text);
      if (element.kind === "group") return this.group(element.present, element.absent);
      if (element.kind === "clauses") return this.clauses(element.clauses);
      const piece = this.leaf(element);
      if (inGroup && i > 0 && piece.setFlag)
        return { ...piece, parse: (_, state) => piece.setFlag!(state), print: () => "" };
      return this.spaced(i > 0 && element.isAnchor ? { ...piece, parse: piece.parseRequired ?? piece.parse } : piece);
    });
  }

  private literal(text: string): AnyPiece {
    const tight = text.length === 1 && (this.afterPunctuation ? ">)}]," : "<>(){}[],").includes(text);
    const spelled = this.wantsSpace && !tight ? ` ${text}` : text;
    this.wantsSpace = !(text.length === 1 && "<({[".includes(text));
    this.afterPunctuation = !/^[a-zA-Z_]/.test(text);
    return { parse: (p) => p.expect(text), parseIfPresent: (p) => p.eat(text), print: () => spelled };
  }

  private whitespace(text: string): AnyPiece {
    if (text === "\n") return { parse() {}, print: (p) => p.newline() };
    this.wantsSpace = false;
    this.afterPunctuation = text === "";
    return { parse() {}, print: () => text };
  }

  private spaced(piece: AnyPiece): AnyPiece {
    const space = !piece.spacesItself && (this.wantsSpace || !this.afterPunctuation);
    this.afterPunctuation = false;
    if (!piece.spacesItself) this.wantsSpace = true;
    return space ? { ...piece, print: (p, subject) => ` ${piece.print(p, subject)}` } : piece;
  }

  private group(present: readonly FormatElement[], absent: readonly FormatElement[]): AnyPiece {
    const pieces = this.pieces(present, true);
    const otherwise = this.pieces(absent, true);
    const first = present.findIndex((element) => element.kind !== "whitespace");
    const inverted = absent.some((element) => element.isAnchor);
    const anchor = (inverted ? otherwise : pieces)[
      (inverted ? absent : present).findIndex((element) => element.isAnchor)
    ];
    const [opens, isPresent] = [pieces[first]?.parseIfPresent, anchor?.isPresent];
    if (!opens) throw new TypeError("an optional group must start with a literal or something optional");
    if (!isPresent) throw new TypeError("an optional group needs an anchor, marked with ^, that may be absent");
    const [all, rest, fallback] = [pieces, pieces.slice(first + 1), otherwise].map(sequence);
    return {
      parse: (p, state) => (opens(p, state) ? rest : fallback).parse(p, state),
      print: (p, subject) => (isPresent(subject) !== inverted ? all : fallback).print(p, subject),
    };
  }

  /** Clauses that each start with a keyword, in any order and each at most once. */
  private clauses(clauses: readonly (readonly FormatElement[])[]): AnyPiece {
    const compiled = clauses.map((clause) => {
      const pieces = this.pieces(clause, true);
      return { pieces, all: sequence(pieces), rest: sequence(pieces.slice(1)) };
    });
    return {
      parse(p, state) {
        const remaining = new Set(compiled);
        for (;;) {
          const clause = [...remaining].find(({ pieces }) => pieces[0].parseIfPresent!(p, state));
          if (!clause) return;
          remaining.delete(clause);
          clause.rest.parse(p, state);
        }
      },
      print: (p, subject) =>
        compiled
          .map(({ pieces, all }) => (pieces.some((piece) => piece.isPresent?.(subject)) ? all.print(p, subject) : ""))
          .join(""),
    };
  }
}
