import { setDiagnostics } from "@codemirror/lint";
import { type Range, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import type { Loop } from "../compiler/protocol.ts";
import { FILE_NAME, type Problem, placesOf } from "../problem.ts";

/** The offset of a line and column, or of the nearest place that the text has. */
export function offsetOf(text: Text, line: number, column = 1): number {
  const { from, to } = text.line(Math.max(1, Math.min(line, text.lines)));
  return Math.max(from, Math.min(from + column - 1, to));
}

/** Underlines the word at which each problem points. */
export function markProblems(view: EditorView, problems: readonly Problem[]): void {
  const { doc } = view.state;
  const diagnostics = problems.flatMap(placesOf).map(({ line, column, severity, message }) => {
    const from = offsetOf(doc, line, column);
    const word = /^[%@#!^]?[\w$.]+|^\S/.exec(doc.sliceString(from, doc.lineAt(from).to))?.[0] ?? "";
    return { from, to: from + word.length, severity, message };
  });
  view.dispatch(setDiagnostics(view.state, diagnostics));
}

class LoopNote extends WidgetType {
  constructor(
    private readonly loop: Loop,
    private readonly isChosen: boolean,
    private readonly choose: () => void,
  ) {
    super();
  }

  toDOM(): HTMLElement {
    const { name, actions, obstacle } = this.loop;
    const note = document.createElement("button");
    note.className = `loop-note${obstacle ? " serial" : ""}${this.isChosen ? " chosen" : ""}`;
    note.textContent = name.startsWith("%") ? actions : `${name}: ${actions}`;
    note.title = obstacle ? `${actions}\nNot parallel: ${obstacle}` : actions;
    note.onclick = this.choose;
    return note;
  }
}

const setNotes = StateEffect.define<readonly Range<Decoration>[]>();

export const loopNotes: StateField<DecorationSet> = StateField.define({
  create: (): DecorationSet => Decoration.none,
  update(notes, { changes, effects }) {
    const given = effects.find((effect) => effect.is(setNotes));
    return given ? Decoration.set(given.value, true) : notes.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Writes what was done to each loop at the end of its line. */
export function markLoops(
  view: EditorView,
  loops: readonly Loop[],
  chosen: number,
  choose: (loop: number) => void,
): void {
  const notes = loops.flatMap((loop, i) => {
    if (loop.file !== FILE_NAME || loop.line === undefined) return [];
    const widget = new LoopNote(loop, i === chosen, () => choose(i));
    return Decoration.widget({ widget, side: 1 }).range(offsetOf(view.state.doc, loop.line, Infinity));
  });
  view.dispatch({ effects: setNotes.of(notes) });
}
