// What the tests share: packs, pages that must log no error, and TAP.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { launch, openBare, serve, tenon } from "./browser.mjs";

export const work = process.env.WORK;
export const PHONE = { viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true };

const PATIENCE = Number(process.env.PATIENCE ?? 60000);
const tests = [];
const packs = new Map();
let browser, server, visits;

export function test(name, run) {
  tests.push({ name, run });
}

/** Writes a game of these files under the work folder. */
export function writeGame(name, files) {
  for (const [file, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(`${work}/${name}/${file}`), { recursive: true });
    fs.writeFileSync(`${work}/${name}/${file}`, text);
  }
  return `${work}/${name}`;
}

/** Packs a game, once for each name, into a subfolder of the site. */
export function pack(name, makeGame, ...options) {
  if (!packs.has(name)) {
    const folder = `${work}/site/${name}`;
    tenon("pack", makeGame(), "--target", "web", "-o", folder, ...options);
    packs.set(name, { folder, address: `${server.address}${encodeURIComponent(name)}/` });
  }
  return packs.get(name);
}

export async function until(what, holds) {
  for (const deadline = Date.now() + PATIENCE; !(await holds());) {
    assert(Date.now() < deadline, `gave up waiting for: ${what}`);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

/** A page in a fresh profile. A test that expects errors on its console takes them out of `errors`. */
export async function visit(profile = {}) {
  const context = await browser.newContext({ viewport: { width: 640, height: 360 }, ...profile });
  context.setDefaultTimeout(PATIENCE);
  const page = await context.newPage();
  const made = { context, page, lines: [], errors: [] };
  page.on("console", (line) => {
    const isFault = line.type() === "error" || /GL_INVALID|WebGL: INVALID/.test(line.text());
    made[isFault ? "errors" : "lines"].push(line.text());
  });
  page.on("pageerror", (error) => made.errors.push(error.message));
  made.logged = (text) => until(text, () => made.lines.some((line) => line.includes(text)));
  visits.push(made);
  return made;
}

export async function visitBare(packed) {
  const visited = await visit();
  await openBare(visited.page, packed);
  return visited;
}

/** Opens the stock page, and slips these options of `tenon run` into its call. */
export async function play({ page }, address, ...args) {
  await page.addInitScript((args) => {
    let real;
    const start = (options) => (window.ending = real.start({ ...options, args }));
    Object.defineProperty(window, "Tenon", {
      set(tenon) {
        real = tenon;
      },
      get: () => real && { ...real, start },
    });
  }, args);
  await page.goto(address);
  await page.waitForSelector("#cover", { state: "hidden" });
}

export const reportOf = ({ page }) => page.evaluate(() => window.ending);

/** As "RRGGBB". */
export async function colourAt({ page }, x, y) {
  const input = await page.screenshot({ clip: { x, y, width: 1, height: 1 }, scale: "css" });
  const how = ["png:-", "-alpha", "off", "-format", "%[hex:p{0,0}]", "info:"];
  return execFileSync("convert", how, { input, encoding: "utf8" });
}

/** Real touches. Each call gives all the fingers that are down, as {id, x, y}. */
export async function touchScreen({ context, page }) {
  const session = await context.newCDPSession(page);
  let down = [];
  const send = (type, touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  return async (...fingers) => {
    const lifted = down.filter(({ id }) => !fingers.some((finger) => finger.id === id));
    const hasNew = fingers.length > down.length - lifted.length;
    down = fingers;
    await (lifted.length && send("touchEnd", lifted));
    await (fingers.length && send(hasNew ? "touchStart" : "touchMove", fingers));
  };
}

async function runOne({ name, run }) {
  visits = [];
  try {
    await run();
    assert.deepEqual(
      visits.flatMap(({ errors }) => errors),
      [],
    );
    console.log(`ok - ${name}`);
  } catch (error) {
    const said = visits.flatMap(({ lines, errors }) => [
      ...lines.slice(-12),
      ...errors.slice(0, 8),
    ]);
    console.log(`not ok - ${name}`);
    console.log([error.stack, ...said].join("\n").replace(/^/gm, "# "));
  }
  await Promise.all(visits.map(({ context }) => context.close()));
}

export async function runTests(pattern) {
  writeGame("site", { "index.html": "" });
  [browser, server] = await Promise.all([launch(), serve(`${work}/site`)]);
  try {
    for (const one of tests.filter(({ name }) => name.match(pattern))) {
      await runOne(one);
    }
  } finally {
    server.stop();
    await browser.close();
  }
}
