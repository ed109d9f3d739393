// The desk of cuts as a Streamlit component. Streamlit calls this again whenever its data changes.

import { CutDesk } from "./structure/desk.js";

let desk;

export default function ({ parentElement, data, setTriggerValue }) {
  const name = JSON.stringify(data.place);
  if (desk?.name !== name || desk.root.parentNode !== parentElement) {
    desk?.close();
    desk = Object.assign(new CutDesk(data.place), { name });
    parentElement.append(desk.root);
    desk.open();
  }
  desk.wish = (wish) => setTriggerValue("wish", { ...wish, document: data.place.document });
  desk.hear(data);
}
