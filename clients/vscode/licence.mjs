// A .vsix has one licence file, so the project's two are joined.
import { readFileSync, writeFileSync } from "node:fs";

const texts = ["MIT", "APACHE"].map((name) => readFileSync(`../../LICENSE-${name}`, "utf8"));
writeFileSync("LICENSE.txt", ["You may use puzzled under either of these two licences.\n", ...texts].join("\n"));
