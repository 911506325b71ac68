import { testPageIn } from "./support/browser.js";

await testPageIn("firefox");
