/** @file Runs every file of `views/` in one Firefox. */

import { readdirSync } from "node:fs";

process.env.BROWSER = "firefox";
await Promise.all(readdirSync(new URL("views", import.meta.url)).map((name) => import(`./views/${name}`)));
