// All that an editor can do at the desk, with its keys. Toolbar and help are made from this list.

import { showKeys } from "../desk/keys.js";
import { indexAt } from "../desk/ranges.js";
import { command, grouped } from "../desk/tools.js";
import * as gestures from "./gestures.js";
import { retype } from "./retype.js";
import { BASE, COMMENTARY } from "./voices.js";

export function commandsFor(desk) {
  const commands = [
    ...grouped("Mark", marking(desk)),
    ...grouped("Accept", accepting(desk)),
    ...desk.selection.commands,
    ...grouped("Go to", going(desk)).map((one) => ({ ...one, moves: true })),
    ...grouped("Describe", annotating(desk)),
    ...grouped("Look", looking(desk)),
  ];
  // While the cleaned text is shown the selection is not, so a key must not change it unseen.
  const guarded = (one) => (event) =>
    desk.reading.isOpen && one.group !== "Look" ? desk.reading.pass(event) : one.run(event);
  return commands.map((one) => ({ ...one, run: guarded(one) }));
}

function marking(desk) {
  const decide = (label, spansFor, hint) => () =>
    desk.decide(label, spansFor(desk.voices, desk.selection.range)) || desk.say(hint);
  const mark = (label, voice) =>
    decide(label, (voices, range) => gestures.mark(voices, range, voice));
  const move = (side) => (voices, range) => {
    const gloss = gestures.glossToMove(voices, side, range);
    return gloss ? gestures.moveEnd(voices, gloss, side, range) : [];
  };
  const withdraw = () =>
    desk.edit({ type: "withdraw", label: "Withdraw", ...desk.text.withGaps(desk.selection.range) });
  const turn = (type) => () => desk.edit({ type, reloads: true });
  const noSpan = "There is no span of commentary on that side.";
  return [
    command("C", "Mark as commentary", mark("Mark as commentary", COMMENTARY), "Commentary"),
    command("B", "Mark as base text", mark("Mark as base text", BASE), "Base text"),
    command("[", "The span starts here", decide("Move a start", move("start"), noSpan)),
    command("]", "The span ends here", decide("Move an end", move("end"), noSpan)),
    command(
      "S",
      "Split the span before this word",
      decide(
        "Split",
        gestures.split,
        "Put the cursor inside a span, on the word that starts its second part.",
      ),
      "Split",
    ),
    command(
      "M",
      "Merge with the next span",
      decide("Merge", gestures.merge, "There are not two spans to merge here."),
      "Merge",
    ),
    command("X", "Withdraw your decision", withdraw),
    command("E", "Correct the text", () => retype(desk), "Correct"),
    command("Ctrl+Z Z", "Undo", turn("undo"), "Undo"),
    command("Ctrl+Y Ctrl+Shift+Z Y", "Redo", turn("redo"), "Redo"),
  ];
}

function accepting(desk) {
  return [
    command("A", "Accept this span, and go on", () => desk.accepting.span(), "Accept"),
    command("Shift+A", "Reviewed up to here", () => desk.accepting.upToHere(), "Accept to here"),
    command(
      "Enter",
      "Reviewed: finish, and open the next",
      () => desk.accepting.finish(),
      "Reviewed",
    ),
    command(".", "Skip to the next document", () => desk.accepting.leave("next"), "Skip"),
    command(",", "Back to the last document", () => desk.accepting.leave("back"), "Back"),
  ];
}

function going(desk) {
  const go = (layerOf, direction, hint) => () => {
    const [layer, { start, end }] = [layerOf(), desk.selection];
    let index = indexAt(layer, start) - (direction < 0 ? 1 : 0);
    if (direction > 0 && layer[index]?.start < end) index++;
    const range = layer.at(index % layer.length);
    return range ? desk.selection.set(range) : desk.say(hint);
  };
  const [doubts, glosses] = [() => desk.suggestions.toCheck(), () => desk.voices.glosses];
  const noDoubt = "No doubt is left in this document.";
  const worst = () => desk.suggestions.worst(1);
  return [
    command("N", "Next doubt or change", go(doubts, 1, noDoubt), "Next doubt"),
    command("P", "Previous doubt or change", go(doubts, -1, noDoubt)),
    command("Shift+N", "The greatest doubt", go(worst, 1, noDoubt)),
    command("J", "Next span", go(glosses, 1, "There is no commentary here.")),
    command("K", "Previous span", go(glosses, -1, "There is no commentary here.")),
    command("F / Ctrl+F", "Find, and mark every occurrence", () => desk.finder.open(), "Find"),
  ];
}

function annotating({ describing }) {
  const kind = (number) => command(`${number}`, "", () => describing.giveKind(number - 1));
  const names = ["gloss", "introduction", "general note", "quotation"];
  return [
    ...names.map((name, i) => ({ ...kind(i + 1), label: `Kind: ${name}` })),
    command("T", "Type a kind or a remark", () => describing.focus()),
    command("L", "Change the lemma", () => describing.changeLemma()),
    command("Shift+L", "Clear the lemma", () => describing.clearLemma()),
    command("H", "The first letter is shared by both voices", () => describing.share()),
  ];
}

function looking(desk) {
  const escape = () => {
    if (desk.reading.isOpen) return desk.reading.toggle();
    desk.describing.cancel();
    desk.finder.close();
    desk.selection.set(desk.text.unitNear(desk.selection.start), "quiet");
  };
  return [
    command("W", "Why? The evidence on this word", () => desk.reasons.toggle()),
    command("G", "The word's analyses and paradigm", () => desk.inspector.analyse()),
    command("R", "Read the cleaned text", () => desk.reading.toggle(), "Clean text"),
    command("V", "Hide or show the chart", () => desk.curves.toggle()),
    command("O", "Paste or choose the known poem", () => desk.poem.choose()),
    command("D", "The other detector", () => desk.suggestions.useOther()),
    command("U", "Use the newer model", () => desk.suggestions.useNewer()),
    command("Escape", "Close or cancel", escape),
    command("?", "These keys", () => showKeys(desk.root, desk.commands), "Keys"),
  ];
}
