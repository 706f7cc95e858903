#!/usr/bin/env node
// emulator.mjs TENON run GAME OPTION...: does in Chromium, with the pack in $PACK, what that command
// would do here. The run gets the game's folder and the working one, and its files come back.
import fs from "node:fs";
import path from "node:path";
import { launch, openBare, root, runInPage, serve } from "./browser.mjs";

const words = process.argv.slice(4);
const files = {};
const game = fs.statSync(words[0]).isDirectory() ? words[0] : path.dirname(words[0]);
for (const folder of [game, "."]) {
  for (const name of fs.readdirSync(folder, { recursive: true })) {
    const file = path.join(folder, name);
    if (fs.statSync(file).isFile() && !["report.json", "log"].includes(name)) {
      files[file.replace(root, "tenon")] = fs.readFileSync(file);
    }
  }
}

const [browser, server] = await Promise.all([launch(), serve(process.env.PACK)]);
try {
  const page = await browser.newPage();
  page.on("console", (line) => console.error(line.text()));
  await openBare(page, server);
  const args = words.map((word) => word.replace(root, "tenon"));
  const { status, made } = await runInPage(page, args, files);
  Object.entries(made).forEach(([name, bytes]) => fs.writeFileSync(name, bytes));
  process.exitCode = status;
} finally {
  server.stop();
  await browser.close();
}
