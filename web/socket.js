/* exported RelaySocket */

/** What `next` returns, if not the length of a message. */
const SOCKET = { nothing: -1, opened: -2, closed: -3 };
/** A hidden page runs no frames, and must not fill its memory meanwhile. */
const MOST_WAITING_MESSAGES = 10000;

/** The page's side of the plugin tenon-net. */
class RelaySocket {
  /** @param {Program} program */
  constructor(program) {
    this.program = program;
    /** @type {WebSocket | null} */
    this.socket = null;
    /** @type {(ArrayBuffer | number)[]} */
    this.waiting = [];
  }

  /** @type {(address: number) => boolean} of a URL, or of NAME:PORT */
  open(address) {
    const target = this.program.UTF8ToString(address);
    /** @type {(ArrayBuffer | number)[]} */
    const waiting = (this.waiting = []);
    try {
      const socket = (this.socket = new WebSocket(
        target.includes("://") ? target : `ws://${target}`,
      ));
      socket.binaryType = "arraybuffer";
      socket.onopen = () => waiting.push(SOCKET.opened);
      socket.onclose = () => waiting.push(SOCKET.closed);
      socket.onmessage = ({ data }) =>
        data instanceof ArrayBuffer && waiting.push(data) > MOST_WAITING_MESSAGES && socket.close();
      return true;
    } catch {
      return false;
    }
  }

  close() {
    this.socket?.close();
    this.socket = null;
    this.waiting = [];
  }

  /** @type {(address: number, room: number) => number} */
  next(address, room) {
    const next = this.waiting.shift() ?? SOCKET.nothing;
    if (typeof next === "number") {
      return next;
    }
    const bytes = new Uint8Array(next).subarray(0, room);
    this.program.HEAPU8.set(bytes, address);
    return bytes.length;
  }

  /** @type {(address: number, length: number) => void} */
  send(address, length) {
    if (this.socket?.readyState === WebSocket.OPEN) {
      this.socket.send(this.program.HEAPU8.slice(address, address + length));
    }
  }
}
