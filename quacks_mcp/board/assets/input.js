// Keys, and the guard against a double click.

const DOUBLE_TAP_MS = 350;
const FINGER_PX = 24;
let lastTap = { timeStamp: -Infinity };

// A second click would make a second move, or land on whatever the first one brought up.
// Not every browser counts taps in `detail`, so those are timed.
document.addEventListener(
  "click",
  (event) => {
    if (!event.detail || event.target.closest(".stepper")) return;
    const touched = event.pointerType === "touch" || matchMedia("(hover: none)").matches;
    const near = Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY) < FINGER_PX;
    const tappedTwice = touched && near && event.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS;
    if (tappedTwice || event.detail % 2 === 0) event.stopPropagation();
    else lastTap = event;
  },
  true,
);

document.addEventListener("keydown", (event) => {
  if (event.repeat && (event.key === "Enter" || event.key === " ")) event.preventDefault();
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input")) return;
  const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? byId("board");
  const bound = scope.querySelector(`[aria-keyshortcuts~="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!bound) return;
  event.preventDefault();
  if (bound.matches("input")) bound.focus();
  else bound.click();
});
