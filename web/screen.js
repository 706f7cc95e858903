/* exported Surface */

/** Frames are drawn offscreen and copied, so the canvas needs no depth, and must have no samples. */
const WEBGL_OPTIONS = { alpha: false, antialias: false, depth: false };

/** @param {HTMLCanvasElement} canvas */
function webglOf(canvas) {
  return /** @type {WebGL2RenderingContext | null} */ (canvas.getContext("webgl2", WEBGL_OPTIONS));
}

/** Emscripten's lists of what C has made, and the word for each in WebGL's calls. */
const WEBGL_OBJECTS = {
  vaos: "VertexArray",
  framebuffers: "Framebuffer",
  renderbuffers: "Renderbuffer",
  textures: "Texture",
  samplers: "Sampler",
  buffers: "Buffer",
  programs: "Program",
};

/**
 * What the renderers draw on. A canvas keeps the first kind of context that it is asked for. So
 * where there is WebGL, pixels from memory go through it too, and renderers can be swapped.
 */
class Surface {
  /**
   * @param {Program} program
   * @param {HTMLCanvasElement | undefined} canvas
   * @param {(text: string) => void} notify
   * @param {AbortSignal} signal
   */
  constructor(program, canvas, notify, signal) {
    this.program = program;
    this.canvas = canvas;
    this.notify = notify;
    /** @type {WebGL2RenderingContext | null | undefined} undefined until it is asked for */
    this.webgl = undefined;
    this.losses = 0;
    /** @type {Map<number, {gl: WebGL2RenderingContext, losses: number}>} */
    this.contexts = new Map();
    /** @type {{texture: WebGLTexture, framebuffer: WebGLFramebuffer} | null} */
    this.carrier = null;
    this.image = new ImageData(1, 1);
    canvas?.addEventListener("webglcontextlost", (event) => this.noteLoss(event), { signal });
  }

  /** @param {Event} event */
  noteLoss(event) {
    event.preventDefault(); // which asks for the context back
    this.losses++;
    this.carrier = null;
  }

  isLost() {
    return this.webgl?.isContextLost() ?? false;
  }

  canvasWebgl() {
    if (this.webgl === undefined) {
      this.webgl = this.canvas ? webglOf(this.canvas) : null;
    }
    return this.webgl;
  }

  /** @type {(isOnCanvas: number) => number} 0 if there is no WebGL 2 */
  openContext(isOnCanvas) {
    const gl = isOnCanvas ? this.canvasWebgl() : webglOf(document.createElement("canvas"));
    if (!gl) {
      return 0;
    }
    const handle = this.program.GL.registerContext(gl, { majorVersion: 2 });
    this.contexts.set(handle, { gl, losses: this.losses });
    return handle;
  }

  /** @type {(handle: number) => boolean} false once all that was made in it is gone */
  useContext(handle) {
    const context = this.contexts.get(handle);
    this.program.GL.makeContextCurrent(handle);
    return context?.losses === this.losses && !context.gl.isContextLost();
  }

  /** @type {(handle: number) => void} The canvas keeps its context, so that has to be emptied. */
  closeContext(handle) {
    const gl = /** @type {Record<string, (object: object) => boolean> | undefined} */ (
      /** @type {unknown} */ (this.contexts.get(handle)?.gl)
    );
    for (const [list, kind] of Object.entries(WEBGL_OBJECTS)) {
      for (const object of this.program.GL[list]) {
        if (object && gl?.[`is${kind}`](object)) {
          gl[`delete${kind}`](object);
        }
      }
    }
    if (this.contexts.delete(handle)) {
      this.program.GL.deleteContext(handle);
    }
  }

  /** @type {(address: number, width: number, height: number, stride: number, isBgra: number) => void} */
  copyPixels(address, width, height, stride, isBgra) {
    if (this.image.width !== width || this.image.height !== height) {
      this.image = new ImageData(width, height);
    }
    const from = this.program.HEAPU32;
    const to = new Uint32Array(this.image.data.buffer);
    for (let y = 0; y < height; y++) {
      const row = (address + y * stride) >>> 2;
      for (let x = 0; x < width; x++) {
        const pixel = from[row + x];
        const rgb = isBgra ? (pixel & 0xff00) | ((pixel >> 16) & 0xff) | (pixel << 16) : pixel;
        to[y * width + x] = rgb | 0xff000000;
      }
    }
  }

  /** @param {WebGL2RenderingContext} gl */
  showThroughWebgl(gl) {
    const { width, height } = this.image;
    const top = gl.drawingBufferHeight;
    this.carrier ??= { texture: gl.createTexture(), framebuffer: gl.createFramebuffer() };
    const { texture, framebuffer } = this.carrier;
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, this.image);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
    gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    const [colour, nearest] = [gl.COLOR_BUFFER_BIT, gl.NEAREST];
    gl.blitFramebuffer(0, 0, width, height, 0, top, width, top - height, colour, nearest);
  }

  /** @type {(...layout: [number, number, number, number, number]) => boolean} as `copyPixels` */
  present(...layout) {
    const isFirst = this.image.width === 1;
    this.copyPixels(...layout);
    const gl = this.canvasWebgl();
    if (gl) {
      this.showThroughWebgl(gl);
      return true;
    }
    if (isFirst) {
      this.notify("This browser has no WebGL 2, so the game draws in software, which is slower.");
    }
    const plain = this.canvas?.getContext("2d", { alpha: false });
    plain?.putImageData(this.image, 0, 0);
    return Boolean(plain);
  }

  forgetPixels() {
    if (this.carrier) {
      this.webgl?.deleteFramebuffer(this.carrier.framebuffer);
      this.webgl?.deleteTexture(this.carrier.texture);
    }
    this.carrier = null;
  }
}
