// Building elements. Strings become text nodes, so a user's text is never read as markup.

/** `el("button.primary", {onclick}, "Save")`. Children that are null or false are left out. */
export function el(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  return fill(element, ...children);
}

export function fill(element, ...children) {
  if (children.length) element.replaceChildren(...children.flat().filter(Boolean));
  return element;
}

/** A button that leaves the keyboard's focus in the text when it is clicked. */
export function button(label, onclick, key, properties = {}) {
  const onmousedown = (event) => event.preventDefault();
  const hint = key && el("kbd", { ariaHidden: "true" }, key);
  return el("button", { type: "button", onclick, onmousedown, ...properties }, label, hint);
}

/** A modal dialog inside `parent`, which removes itself when it is closed. */
export function dialog(parent, title, ...children) {
  const element = el("dialog", { ariaLabel: title }, el("h3", {}, title), ...children);
  element.onclose = () => element.remove();
  parent.append(element);
  element.showModal();
  return element;
}

export const counted = (number, noun) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** Calls `work` once things have been quiet for a while. */
export function debounced(work, milliseconds) {
  let timer;
  return (...values) => {
    clearTimeout(timer);
    timer = setTimeout(work, milliseconds, ...values);
  };
}

/** Runs `work` one call at a time. Calls that come meanwhile are served by a single further run. */
export function oneAtATime(work) {
  let running = false;
  let again = false;
  return async () => {
    again = true;
    if (running) return;
    running = true;
    try {
      while (again) {
        again = false;
        await work();
      }
    } finally {
      running = false;
    }
  };
}
