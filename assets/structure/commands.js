// All that an editor can do with cuts, on the keys that do the same to spans in Review.

import { showKeys } from "../desk/keys.js";
import { command, grouped } from "../desk/tools.js";
import * as gestures from "./gestures.js";

export function commandsFor(desk) {
  return [
    ...grouped("Cut", cutting(desk)),
    ...grouped("Accept", accepting(desk)),
    ...desk.selection.commands,
    ...grouped("Go to", going(desk)).map((one) => ({ ...one, moves: true })),
    ...grouped("Look", [
      command("?", "These keys", () => showKeys(desk.root, desk.commands), "Keys"),
    ]),
  ];
}

function cutting(desk) {
  const decide = (label, gesture, hint) => () =>
    desk.decide(label, gesture(desk.text, desk.cuts, desk.selection.range)) || desk.say(hint);
  const move = (side) => (text, cuts, range) =>
    gestures.move(text, desk.segment[side], range[side]);
  const withdraw = () => {
    const { start, end } = gestures.accept(desk.text, desk.cuts, desk.selection.range);
    desk.edit({ type: "withdraw", label: "Withdraw", start, end });
  };
  const turn = (type) => () => desk.edit({ type, reloads: true });
  const noCut = "There is no cut on that side.";
  return [
    command(
      "S",
      "Cut before this word",
      decide("Cut", gestures.split, "The text begins here."),
      "Cut",
    ),
    command(
      "M",
      "Merge with the next, or all that are selected",
      decide("Merge", gestures.merge, "No cut follows."),
      "Merge",
    ),
    command(
      "C",
      "The selection is one whole",
      decide("Mark as one", gestures.markAsOne),
      "Mark as one",
    ),
    command("[", "It starts here", decide("Move a cut", move("start"), noCut)),
    command("]", "It ends here", decide("Move a cut", move("end"), noCut)),
    command("X", "Withdraw your decision", withdraw),
    command("Ctrl+Z Z", "Undo", turn("undo"), "Undo"),
    command("Ctrl+Y Ctrl+Shift+Z Y", "Redo", turn("redo"), "Redo"),
  ];
}

function accepting(desk) {
  const accept = (label, range, height) => {
    desk.decide(label, gestures.accept(desk.text, desk.cuts, range));
    desk.goTo(range.end, height);
  };
  const selected = () => {
    const { end } = gestures.segmentAt(desk.text, desk.cuts, desk.selection.end - 1);
    accept("Accept", { start: desk.segment.start, end });
  };
  const shown = () => accept("Accept the screen", desk.text.trimmed(desk.view.visible()), 0.12);
  return [
    command("A", "Accept this one, and go on", selected, "Accept"),
    command("Shift+A", "Accept all that is on screen, and go on", shown, "Accept the screen"),
  ];
}

function going(desk) {
  const go = (offsetsOf, forward, hint) => () => {
    const [offsets, here] = [offsetsOf(), gestures.gapAt(desk.text, desk.selection.start)];
    const next = forward
      ? offsets.find((at) => at >= here.end)
      : offsets.findLast((at) => at < here.start);
    const offset = next ?? offsets.at(forward ? 0 : -1);
    return offset === undefined ? desk.say(hint) : desk.goTo(offset);
  };
  const [cuts, doubts] = [() => desk.cuts.starts, () => desk.doubts];
  const [noCut, noDoubt] = ["There is no cut here.", "No doubt is left in this document."];
  return [
    command("N", "Next doubt", go(doubts, true, noDoubt), "Next doubt"),
    command("P", "Previous doubt", go(doubts, false, noDoubt)),
    command("J", "Next cut", go(cuts, true, noCut)),
    command("K", "Previous cut", go(cuts, false, noCut)),
  ];
}
