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

const count = (n, one, many = `${one}s`) => `${n} ${n === 1 ? one : many}`;
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const spaced = (text) => text.replace(/\b(white|orange|green|blue|red|yellow|purple|black)(\d)/g, "$1\u00a0$2");
const unseen = (text) => html("span", { class: "unseen" }, text);

/** A piece of the artwork. Without a label it is decoration. */
function icon(name, label) {
  const described = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  const drawing = svg("use", { href: `#${name}` });
  return svg("svg", { class: "icon", viewBox: "-24 -24 48 48", ...described }, label && svg("title", {}, label), drawing);
}

const chip = (name) => icon(name, spaced(name));
const amount = (sign, n, label) => html("span", { class: "amount" }, icon(sign, label), String(n));

// Buttons outlive redraws, so what each does now is looked up by its key.
const actions = new Map();
document.addEventListener("click", ({ target }) => actions.get(target.closest("button")?.dataset.key)?.());

/** One that is not `enabled` can still hold the focus. */
function button(key, { onclick, enabled = true, ...attributes }, ...children) {
  actions.set(key, enabled ? onclick : null);
  return html("button", { type: "button", "data-key": key, "aria-disabled": !enabled && "true", ...attributes }, children);
}
