/** @file Runs every file of `views/` in one Chromium. */

import { readdirSync } from "node:fs";

process.env.BROWSER = "chromium";
await Promise.all(readdirSync(new URL("views", import.meta.url)).map((name) => import(`./views/${name}`)));
