import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import { Tag } from "@lezer/highlight";
import { MLIR_TOKENS } from "../../mlir-tokens.ts";

const tokens = Object.entries(MLIR_TOKENS).map(([kind, { source }]) => ({
  name: `mlir-${kind}`,
  form: new RegExp(`^(?:${source})`),
  tag: Tag.define(),
}));

const language = StreamLanguage.define({
  name: "mlir",
  token(stream) {
    const token = tokens.find(({ form }) => stream.match(form));
    if (!token) stream.next();
    return token?.name ?? null;
  },
  tokenTable: Object.fromEntries(tokens.map(({ name, tag }) => [name, tag])),
  languageData: { commentTokens: { line: "//" } },
});

/** Numbered lines of highlighted MLIR. The colours are in `editor.css`. */
export function mlirText(label: string): Extension {
  return [
    language,
    syntaxHighlighting(HighlightStyle.define(tokens.map(({ name, tag }) => ({ tag, class: name })))),
    lineNumbers(),
    EditorView.contentAttributes.of({ "aria-label": label }),
  ];
}
