// node inline_page.js FOLDER SCRIPT: prints the studio's page as one file, with its styles, its logo and that script.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";

const [folder, scriptPath] = process.argv.slice(2);
const read = (/** @type {string} */ name) => readFileSync(join(folder, name), "utf8");
// esbuild has escaped "</script". This is the other thing that a script within a page must not hold.
const script = readFileSync(scriptPath, "utf8").replaceAll("<!--", "\\x3C!--");

// Only that script runs, and nothing is fetched but the service worker.
const policy = [
  "default-src 'none'",
  `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
  "worker-src 'self' blob:",
  "style-src 'unsafe-inline'",
  ...["connect", "img", "media", "font"].map((kind) => `${kind}-src blob: data:`),
  "base-uri 'none'",
  "form-action 'none'",
];
const head = `
    <meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}" />
    <meta name="application-name" content="Brazier" />
    <link rel="license" href="LICENSES.txt" />`;
const foot = `  <noscript>Brazier's studio needs JavaScript.</noscript>
    <script type="module">${script}</script>
  </body>`;

const page = read("index.html")
  .replace(/<meta charset[^>]*>/, (charset) => charset + head)
  .replace(/<link rel="stylesheet" href="([^"]+)" \/>/g, (_, name) => `<style>${read(name)}</style>`)
  .replaceAll('"logo.svg"', `"data:image/svg+xml,${encodeURIComponent(read("logo.svg"))}"`)
  .replace(/\s*<script type="module" src="main.js"><\/script>/, "")
  .replace("</body>", () => foot);
process.stdout.write(page);
