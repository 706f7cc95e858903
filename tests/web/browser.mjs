// Chromium, and `tenon serve` for it to load packs from.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";

export const root = path.resolve(import.meta.url.replace("file://", ""), "../../..");
export const build = process.env.BUILD_DIR ?? `${root}/build`;

/** Runs the `tenon` of Linux, and gives what it printed. */
export function tenon(...args) {
  return execFileSync(`${build}/tenon`, args, { encoding: "utf8", stdio: "pipe" });
}

export function launch(...flags) {
  const program = process.env.CHROMIUM ?? "chromium";
  return chromium.launch({
    executablePath: execFileSync("which", [program], { encoding: "utf8" }).trim(),
    ignoreDefaultArgs: ["--mute-audio"],
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--mute-audio", ...flags],
  });
}

export async function serve(folder) {
  const server = spawn(`${build}/tenon`, ["serve", folder, "--port", "0"]);
  const [said] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  return { folder, address: String(said).match(/http:\S+/)[0], stop: () => server.kill() };
}

/** Runs `Tenon.start` in a page that has tenon.js. Files come and go as Buffers. */
export async function runInPage(page, args, files = {}) {
  const encoded = Object.entries(files).map(([name, bytes]) => [name, bytes.toString("base64")]);
  const outcome = await page.evaluate(
    async ([args, encoded]) => {
      const files = new Map(encoded.map(([name, text]) => [name, Uint8Array.fromBase64(text)]));
      const ending = await Tenon.start({ args, files }).then(
        (report) => ({ report, status: 0 }),
        (error) => ({ message: error.message, status: error.status ?? 1 }),
      );
      const made = [...files].filter(([name]) => !encoded.some(([given]) => given === name));
      return { ...ending, made: made.map(([name, bytes]) => [name, bytes.toBase64()]) };
    },
    [args, encoded],
  );
  const made = outcome.made.map(([name, text]) => [name, Buffer.from(text, "base64")]);
  return { ...outcome, made: Object.fromEntries(made) };
}

/**
 * Shows a page that has only the script of the pack in this folder. It is really served, since
 * Chromium lets only a page from the loopback address reach a relay there.
 */
export async function openBare(page, { folder, address }) {
  const body = '<link rel="icon" href="data:,"><script src="tenon.js"></script>';
  fs.writeFileSync(`${folder}/bare.html`, body);
  await page.goto(`${address}bare.html`);
}
