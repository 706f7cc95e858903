/* exported EVENT, MOUSE_KEYS, keyOf, isBrowsersKey */

/** The kinds of tenon/events.h. */
const EVENT = {
  focusGained: 3,
  focusLost: 4,
  keyDown: 5,
  keyUp: 6,
  keyRepeat: 7,
  text: 8,
  pointer: 9,
  wheel: 10,
  analog: 11,
  padAdded: 12,
  padRemoved: 13,
  touchDown: 14,
  touchMove: 15,
  touchUp: 16,
};

/** Left, right, middle, back and forward, which is also the order of the bits of `buttons`. */
const MOUSE_KEYS = [256, 257, 258, 259, 260];

/** The browser's names of physical keys. Each run begins with its first key's number in USB. */
const KEY_RUNS = [
  "4 KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO KeyP KeyQ KeyR",
  "22 KeyS KeyT KeyU KeyV KeyW KeyX KeyY KeyZ",
  "30 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0",
  "40 Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash",
  "51 Semicolon Quote Backquote Comma Period Slash CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12",
  "70 PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown",
  "79 ArrowRight ArrowLeft ArrowDown ArrowUp NumLock",
  "84 NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter Numpad1 Numpad2 Numpad3",
  "92 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 Numpad0 NumpadDecimal",
  "100 IntlBackslash ContextMenu",
  "224 ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight",
];

const KEYS = new Map(
  KEY_RUNS.flatMap((run) => {
    const [first, ...names] = run.split(" ");
    return names.map((name, index) => [name, Number(first) + index]);
  }),
);

/** @type {(event: KeyboardEvent) => number} 0 for a key that Tenon has no name for */
function keyOf(event) {
  return KEYS.get(event.code) ?? 0;
}

/** @type {(event: KeyboardEvent) => boolean} whether the browser should act on it too */
function isBrowsersKey(event) {
  const isChord = event.ctrlKey || event.metaKey || event.altKey;
  return (isChord && !event.getModifierState("AltGraph")) || /^F(5|6|11|12)$/.test(event.code);
}
