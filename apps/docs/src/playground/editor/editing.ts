import { autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintGutter } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import type { Catalog } from "../compiler/protocol.ts";

/** Undo, search, the completion of op names, and Ctrl+Enter to run. */
export function editing(ops: () => Catalog["ops"], run: () => void): Extension {
  const opNames: CompletionSource = (context) => {
    const word = context.matchBefore(/(?<![\w%@#!.])[a-z_]+\.[\w.]*/);
    return word && { from: word.from, options: ops().map(({ name, summary }) => ({ label: name, info: summary })) };
  };
  const runs = (): boolean => {
    run();
    return true;
  };
  return [
    history(),
    bracketMatching(),
    lintGutter(),
    autocompletion({ override: [opNames], icons: false }),
    keymap.of([{ key: "Mod-Enter", run: runs }, ...defaultKeymap, ...historyKeymap, ...searchKeymap]),
  ];
}
