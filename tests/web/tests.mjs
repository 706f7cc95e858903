// tests.mjs PATTERN: run.sh runs this.
import "./backends.mjs";
import "./games.mjs";
import "./packing.mjs";
import "./page.mjs";
import { runTests } from "./harness.mjs";

await runTests(process.argv[2]);
