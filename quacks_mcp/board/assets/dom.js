// Everything reaches the document through these, as text nodes, so a name can never become markup.

const byId = (id) => document.getElementById(id);

function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  return fill(node, children);
}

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

/** `key` names the button across redraws, so that it keeps the focus. A disabled one can hold the focus too. */
function button(key, { onclick, enabled = true, ...attributes }, ...children) {
  const click = (event) => enabled && onclick(event);
  return html("button", { type: "button", "data-key": key, "aria-disabled": !enabled && "true", onclick: click, ...attributes }, children);
}
