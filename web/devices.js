/* exported Devices */

const MOST_FINGERS = 32;
/** How far one notch of a wheel goes, in each of the browser's units: pixels, lines and pages. */
const NOTCHES = [100, 3, 1];

/** Turns the keyboard, the mouse and touches on a canvas into events. */
class Devices {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Tell} tell
   * @param {AbortSignal} signal
   */
  constructor(canvas, tell, signal) {
    this.canvas = canvas;
    this.tell = tell;
    /** @type {Set<number>} */
    this.held = new Set();
    this.buttons = 0;
    this.mouse = [0, 0];
    /** @type {(number | null)[]} the browser's id of each finger */
    this.fingers = Array(MOST_FINGERS).fill(null);
    const how = { signal, passive: false };
    canvas.addEventListener("keydown", (event) => this.press(event), how);
    canvas.addEventListener("keyup", (event) => this.release(event), how);
    canvas.addEventListener("wheel", (event) => this.turnWheel(event), how);
    for (const name of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
      canvas.addEventListener(
        name,
        (event) => this.point(/** @type {PointerEvent} */ (event)),
        how,
      );
    }
    // Or else a long touch would open a menu, and a tap would be followed by a mouse click.
    for (const name of ["contextmenu", "touchstart"]) {
      canvas.addEventListener(name, (event) => event.cancelable && event.preventDefault(), how);
    }
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const key = keyOf(event);
    if (key) {
      this.tell(this.held.has(key) ? EVENT.keyRepeat : EVENT.keyDown, key);
      this.held.add(key);
    }
    if (isBrowsersKey(event)) {
      return;
    }
    if ([...event.key].length === 1) {
      this.tell(EVENT.text, event.key.codePointAt(0));
    }
    if (key) {
      event.preventDefault();
    }
  }

  /** @type {(event: KeyboardEvent) => void} A Mac reports no release while Command is down. */
  release(event) {
    const keys = event.key === "Meta" ? [...this.held] : [keyOf(event)];
    for (const key of keys.filter((key) => this.held.delete(key))) {
      this.tell(EVENT.keyUp, key);
    }
  }

  /** The engine itself releases all when the focus goes. */
  forget() {
    this.held.clear();
    this.buttons = 0;
    this.fingers.fill(null);
  }

  /** @param {WheelEvent} event */
  turnWheel(event) {
    if (!event.ctrlKey) {
      const notch = NOTCHES[event.deltaMode];
      this.tell(EVENT.wheel, 0, 0, -event.deltaX / notch, -event.deltaY / notch);
      event.preventDefault();
    }
  }

  /** @param {PointerEvent} event */
  point(event) {
    const { canvas } = this;
    const box = canvas.getBoundingClientRect();
    const x = ((event.clientX - box.left - canvas.clientLeft) * canvas.width) / canvas.clientWidth;
    const y = ((event.clientY - box.top - canvas.clientTop) * canvas.height) / canvas.clientHeight;
    if (event.type === "pointerdown") {
      canvas.focus({ preventScroll: true });
    }
    if (event.pointerType === "touch") {
      this.touch(event, x, y);
    } else if (document.pointerLockElement === canvas) {
      const ratio = canvas.width / canvas.clientWidth;
      this.moveMouse(
        event,
        this.mouse[0] + event.movementX * ratio,
        this.mouse[1] + event.movementY * ratio,
      );
    } else {
      this.moveMouse(event, x, y);
    }
  }

  /** @type {(event: PointerEvent, x: number, y: number) => void} */
  moveMouse(event, x, y) {
    if (event.type === "pointerdown" && event.isTrusted && !document.pointerLockElement) {
      this.canvas.setPointerCapture(event.pointerId);
    }
    this.mouse = [x, y];
    this.tell(EVENT.pointer, 0, 0, x, y);
    MOUSE_KEYS.forEach((key, bit) => {
      if ((this.buttons ^ event.buttons) & (1 << bit)) {
        this.tell(event.buttons & (1 << bit) ? EVENT.keyDown : EVENT.keyUp, key, 0, x, y);
      }
    });
    this.buttons = event.buttons;
  }

  /** @type {(event: PointerEvent, x: number, y: number) => void} */
  touch({ type, pointerId }, x, y) {
    const finger = this.fingers.indexOf(type === "pointerdown" ? null : pointerId);
    if (finger < 0) {
      return;
    }
    const isDown = type === "pointerdown" || type === "pointermove";
    this.fingers[finger] = isDown ? pointerId : null;
    const kind = type === "pointerdown" ? EVENT.touchDown : EVENT.touchMove;
    this.tell(isDown ? kind : EVENT.touchUp, 0, finger, x, y);
  }
}
