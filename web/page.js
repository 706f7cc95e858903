// The stock page. It uses only what tenon.js offers to any page, and takes nothing from its URL.
(() => {
  const NOTICE_MILLISECONDS = 10000;
  /** @param {string} id */
  const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
  const progress = /** @type {HTMLProgressElement} */ (element("progress"));
  let noticeTimer = 0;
  let hasStarted = false;

  /** @type {(heading: string, detail?: string) => void} */
  function showMessage(heading, detail = "") {
    element("message").textContent = heading;
    element("detail").textContent = detail;
    progress.hidden = true;
    element("again").hidden = element("cover").hidden = false;
    element("again").focus();
  }

  /** @param {string} text */
  function showNotice(text) {
    const notice = element("notice");
    notice.textContent = text;
    notice.hidden = false;
    clearTimeout(noticeTimer);
    noticeTimer = setTimeout(() => (notice.hidden = true), NOTICE_MILLISECONDS);
  }

  function toggleFullscreen() {
    const change = document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
    change.catch(() => showNotice("The browser does not allow fullscreen here."));
    canvas.focus();
  }

  async function play() {
    if (!window.Tenon) {
      throw new Error("tenon.js could not be downloaded.");
    }
    await window.Tenon.start({
      canvas,
      onProgress: (share) => (progress.value = share),
      onStart: () => (hasStarted = element("cover").hidden = true),
      onNotice: showNotice,
    });
  }

  element("fullscreen").hidden = !document.fullscreenEnabled;
  element("fullscreen").onclick = toggleFullscreen;
  element("again").onclick = () => location.reload();
  play().then(
    () => showMessage("The game has ended."),
    (error) =>
      showMessage(
        hasStarted ? "The game has stopped." : "The game could not start.",
        error?.message ?? String(error),
      ),
  );
})();
