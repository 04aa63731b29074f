// What the browser tests share: the built program, a scratch folder, a file server and Chromium.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const program = process.env.BRAZIER ?? join(root, "build", "brazier");

const scratch = mkdtempSync(join(tmpdir(), "brazier-test-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export const scratchFolder = () => mkdtempSync(join(scratch, "folder-"));

export function brazier(folder, ...args) {
  return execFileSync(program, args, { cwd: folder, stdio: "pipe", maxBuffer: 1 << 30 });
}

/** The path of the installed font that fontconfig gives for a pattern. */
export const fontFile = (pattern) => execFileSync("fc-match", ["--format=%{file}", pattern], { encoding: "utf8" });

/** One frame of a recipe, as RGBA. */
export const renderedFrame = (folder, recipe, frame, ...flags) =>
  brazier(folder, "render", recipe, ...flags, "--frames", `${frame}:${frame + 1}`, "-o", "-", "--format", "rgba");

/** The headless shell is Chromium without its tabs and toolbars, which cost more than most pages do. */
export function launchChromium(args = []) {
  const found = () => execFileSync("sh", ["-c", "command -v chromium-headless-shell || command -v chromium"]);
  const executablePath = process.env.CHROMIUM ?? String(found()).trim();
  // The shell's own hinting would draw an installed font unlike the same file as a web font.
  return chromium.launch({ executablePath, args: ["--disable-quic", "--font-render-hinting=slight", ...args] });
}

const types = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Serves a folder on a free loopback port, with the project's packages under /node_modules/ and a blank page at /. */
export async function serve(folder) {
  const server = createServer((request, response) => {
    const path = new URL(request.url, "http://localhost").pathname;
    try {
      const body = path === "/" ? "<!doctype html><body style=margin:0>" : readFileSync(join(path.startsWith("/node_modules/") ? root : folder, path));
      response.writeHead(200, { "content-type": types[path === "/" ? ".html" : extname(path)] ?? "application/octet-stream" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  server.unref();
  return `http://127.0.0.1:${server.address().port}`;
}
