import { getPriority, setPriority } from "node:os";

import { testPageIn } from "./support/browser.js";

// Firefox runs alongside and takes twice as long, so on few cores it should have them first.
setPriority(Math.min(19, getPriority() + 8));
await testPageIn("chromium");
