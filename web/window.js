/* exported CanvasWindow */

const LONGEST_SIDE = 8192;

/** The page's side of the plugin window-web. */
class CanvasWindow {
  /**
   * @param {Program} program
   * @param {HTMLCanvasElement} canvas
   */
  constructor(program, canvas) {
    this.program = program;
    this.canvas = canvas;
    /** @type {number[][]} as that plugin's `Happening` */
    this.events = [];
    this.isFocused = true;
    this.wantsFullscreen = false;
    this.wantsCapture = false;
    this.listening = new AbortController();
    /** @type {Tell} A text's character comes in place of its key. */
    this.tell = (kind, key = 0, device = 0, x = 0, y = 0) => {
      const isText = kind === EVENT.text;
      this.events.push([kind, isText ? 0 : key, device, isText ? key : 0, x, y]);
    };
    this.gamepads = new Gamepads(this.tell);
    /** @type {Devices | null} */
    this.devices = null;
  }

  /** @type {(width: number, height: number) => boolean} `window.size`, for a canvas with no style */
  open(width, height) {
    const { canvas } = this;
    const signal = (this.listening = new AbortController()).signal;
    this.fixSize(width, height);
    canvas.tabIndex = Math.max(canvas.tabIndex, 0);
    canvas.style.touchAction = "none";
    canvas.focus({ preventScroll: true });
    this.devices = new Devices(canvas, this.tell, signal);
    const isShown = () => !document.hidden && document.activeElement === canvas;
    canvas.addEventListener("focus", () => this.setFocus(true), { signal });
    canvas.addEventListener("blur", () => this.setFocus(false), { signal });
    document.addEventListener("visibilitychange", () => this.setFocus(isShown()), { signal });
    for (const gesture of ["keydown", "pointerup"]) {
      canvas.addEventListener(gesture, () => this.enterFullscreen(), { signal });
    }
    canvas.addEventListener("click", () => this.capture(), { signal });
    return true;
  }

  close() {
    this.listening.abort();
  }

  /**
   * A canvas that no style sizes follows its own pixels, and would grow with every frame.
   * @type {(width: number, height: number) => void}
   */
  fixSize(width, height) {
    const { canvas } = this;
    const given = canvas.hasAttribute("width") ? [canvas.width, canvas.height] : [width, height];
    const before = [canvas.clientWidth, canvas.clientHeight];
    canvas.width += 8;
    canvas.height += 16;
    const follows = [canvas.clientWidth !== before[0], canvas.clientHeight !== before[1]];
    if (follows[0]) {
      canvas.style.width = `${given[0]}px`;
    }
    if (follows[1]) {
      canvas.style.aspectRatio = `${given[0]} / ${given[1]}`;
    }
  }

  /** @param {boolean} isFocused */
  setFocus(isFocused) {
    if (this.isFocused !== isFocused) {
      this.isFocused = isFocused;
      this.devices?.forget();
      this.tell(isFocused ? EVENT.focusGained : EVENT.focusLost);
    }
  }

  /** @type {(address: number) => void} It sizes the canvas, and fills in that plugin's `Measures`. */
  measure(address) {
    const { canvas } = this;
    const longest = Math.max(canvas.clientWidth, canvas.clientHeight, 1);
    const ratio = Math.min(devicePixelRatio, LONGEST_SIDE / longest);
    const width = Math.round(canvas.clientWidth * ratio);
    const height = Math.round(canvas.clientHeight * ratio);
    if (width && height && (canvas.width !== width || canvas.height !== height)) {
      canvas.width = width;
      canvas.height = height;
    }
    const isFullscreen = Boolean(document.fullscreenElement);
    const flags = [this.isFocused, isFullscreen, matchMedia("(pointer: coarse)").matches];
    const size = width && height ? [width, height] : [0, 0];
    this.program.HEAPF64.set([...size, ratio, ...flags.map(Number)], address / 8);
  }

  pollGamepads() {
    this.gamepads.poll(this.isFocused);
  }

  /** @param {number} address */
  takeEvent(address) {
    const event = this.events.shift();
    this.program.HEAPF64.set(event ?? [], address / 8);
    return Boolean(event);
  }

  /** @param {number} isShown */
  showCursor(isShown) {
    this.canvas.style.cursor = isShown ? "" : "none";
  }

  /** @param {number} isWanted */
  wantCapture(isWanted) {
    this.wantsCapture = Boolean(isWanted);
    this.capture();
    if (!isWanted && document.pointerLockElement === this.canvas) {
      document.exitPointerLock();
    }
  }

  /** A browser allows it only just after a gesture, and ends it at Escape. The next click renews it. */
  capture() {
    if (this.wantsCapture && !document.pointerLockElement && navigator.userActivation?.isActive) {
      Promise.resolve(this.canvas.requestPointerLock?.()).catch(() => {});
    }
  }

  /** @param {number} isWanted */
  wantFullscreen(isWanted) {
    this.wantsFullscreen = Boolean(isWanted);
    this.enterFullscreen();
    if (!isWanted && document.fullscreenElement) {
      document.exitFullscreen();
    }
  }

  /** A browser allows it only just after a gesture. */
  enterFullscreen() {
    if (this.wantsFullscreen && navigator.userActivation?.isActive) {
      this.wantsFullscreen = false;
      this.canvas.requestFullscreen?.().catch(() => {});
    }
  }
}
