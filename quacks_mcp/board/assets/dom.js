// Everything reaches the document through these, as text nodes, so a name can never become markup.

const byId = (id) => document.getElementById(id);

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

/** Changes only what differs, so a redraw takes neither the focus nor a half-made click away. */
function patch(old, fresh) {
  const wanted = [...fresh.childNodes];
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
  wanted.forEach((node, place) => {
    const there = old.childNodes[place];
    if (!there) return old.append(node);
    if (there.isEqualNode(node)) return;
    if (!node.dataset || there.nodeName !== node.nodeName || there.dataset.key !== node.dataset.key) return there.replaceWith(node);
    for (const name of there.getAttributeNames()) if (!node.hasAttribute(name)) there.removeAttribute(name);
    for (const { name, value } of node.attributes) if (there.getAttribute(name) !== value) there.setAttribute(name, value);
    patch(there, node);
  });
}

const fill = (id, ...children) => patch(byId(id), build(document.createDocumentFragment(), {}, children));
const html = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const range = (length) => Array.from({ length }, (_, place) => place);
const sum = (numbers) => numbers.reduce((total, n) => total + n, 0);
const count = (n, one, many = `${one}s`) => `${n} ${n === 1 ? one : many}`;
const signed = (n) => (n < 0 ? `−${-n}` : `+${n}`);
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const CHIP_NAME = new RegExp(`\\b(${byId("board").dataset.colours})(\\d)\\b`, "gi");
const spaced = (text) => text.replace(CHIP_NAME, "$1\u00a0$2");
const unseen = (text) => html("span", { class: "unseen" }, text);

/** A piece of the artwork. Without a label it is decoration. */
function icon(name, label) {
  const described = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  const drawing = svg("use", { href: `#${name}` });
  return svg("svg", { class: "icon", viewBox: "-24 -24 48 48", ...described }, drawing);
}

const chip = (name) => icon(name, spaced(name));
const amount = (sign, n, label) => html("span", { class: "amount" }, icon(sign, label), String(n));

// Buttons outlive redraws, so what each does now is looked up by its key.
const actions = new Map();
document.addEventListener("click", ({ target }) => actions.get(target.closest("button")?.dataset.key)?.());

/** One with a `whyNot` is greyed out. It can still hold the focus, and says why when pressed. */
function button(key, { onclick, whyNot, shortcut, ...attributes }, ...children) {
  actions.set(key, whyNot ? () => notify(spaced(whyNot), "why") : onclick);
  return html(
    "button",
    { type: "button", "data-key": key, "aria-disabled": Boolean(whyNot) && "true", "aria-keyshortcuts": shortcut, ...attributes },
    children,
    shortcut && html("kbd", { "aria-hidden": "true" }, shortcut.toUpperCase()),
  );
}

/** Anything that explains itself when pressed. `subject` is a key of the frame's glossary. */
const explained = (subject, attributes, ...children) =>
  html("button", { type: "button", "data-about": subject, class: "plain", ...attributes }, children);

/** The key of a list's item: the digits, then letters that nothing else uses. */
const digit = (place) => "1234567890qrtygj"[place];

/** Survives a reload where the browser allows it; a chat's sandbox does not, and throws. */
function memory(storage) {
  const held = new Map();
  return {
    get(key) {
      try {
        return window[storage].getItem(key);
      } catch {
        return held.get(key);
      }
    },
    set(key, value) {
      try {
        window[storage].setItem(key, value);
      } catch {
        held.set(key, value);
      }
    },
  };
}

const preferences = memory("localStorage");
const thisTab = memory("sessionStorage");
