// Starts the studio, and works its page as a user would. With BRAZIER_HOST=page that is the static page in build-web,
// and otherwise `brazier studio`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";
import { deflateSync } from "node:zlib";
import { program, root } from "./browser.js";

export const isStatic = process.env.BRAZIER_HOST === "page";
export const staticFolder = join(root, "build-web", "studio");

/** `args` are those of `brazier studio`. Gives its `address`, and `stop`. */
export const startStudio = (folder, ...args) => (isStatic ? startStatic : startProgram)(folder, ...args);

/** The end of an address that carries a recipe. */
export const linkTo = (parts) => `#recipe=${deflateSync(JSON.stringify(parts)).toString("base64url")}`;
export const fragmentOf = (name, toml) => linkTo({ name, toml });

/**
 * The plainest of file hosts, with the static page under a sub-path. It lists its `requests`, and `change` may be given
 * a function that alters a file on its way.
 */
export async function hostPage() {
  const types = { ".html": "text/html", ".js": "text/javascript" };
  const prefix = "/some%20one/fire/";
  const server = createServer(({ url }, response) => {
    host.requests.push(url);
    const name = url.split("?")[0].replace(prefix, "") || "index.html";
    try {
      const body = host.change(name, readFileSync(join(staticFolder, name)));
      response.writeHead(200, { "content-type": types[extname(name)] ?? "text/plain" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const host = {
    address: `http://127.0.0.1:${server.address().port}${prefix}`,
    requests: [],
    change: (name, bytes) => bytes,
    stop: async () => server.close().closeAllConnections(),
  };
  return host;
}

/** It has no command line, so a preset or a recipe, and a size, come in a link. */
export async function startStatic(folder, ...args) {
  const host = await hostPage();
  if (args.length === 0) return host;
  const { values, positionals } = parseArgs({ args, options: { size: { type: "string" } }, allowPositionals: true });
  const [source = "campfire"] = positionals;
  let toml = readFileSync(extname(source) ? join(folder, source) : join(root, "presets", `${source}.toml`), "utf8");
  if (values.size) {
    const [width, height = width] = values.size.split("x");
    toml = toml.replace(/^size = .*\n/m, "").replace(/^(?!#)/m, `size = [${width}, ${height}]\n`);
  }
  return Object.assign(host, { address: host.address + fragmentOf(basename(source, ".toml"), toml) });
}

/** Its work is kept in `folder`, for the next that is started there. */
export async function startProgram(folder, ...args) {
  const env = { ...process.env, XDG_STATE_HOME: join(folder, "state") };
  const child = spawn(program, ["studio", "--no-open", ...args], {
    cwd: folder,
    env,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const exited = once(child, "exit");
  const kill = () => child.kill();
  process.on("exit", kill);
  exited.then(() => process.off("exit", kill));
  const failed = exited.then(() => Promise.reject(new Error(`the studio did not start: ${child.stderr.read()}`)));
  const [address] = await Promise.race([once(createInterface(child.stdout), "line"), failed]);
  const stop = (signal = "SIGINT") => {
    child.kill(signal);
    return exited;
  };
  return { address, stop };
}

/** Runs in the page. It costs nothing while it waits, as polling would. */
function untilSettled() {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("the page stayed busy")), 120_000);
    const look = () => {
      if (!document.querySelector('body:not(.starting) #stage[aria-busy="false"]')) return;
      observer.disconnect();
      clearTimeout(timer);
      resolve();
    };
    // One task may end just before it starts the next.
    const observer = new MutationObserver(() => setTimeout(look));
    observer.observe(document.body, { attributeFilter: ["class"] });
    observer.observe(document.getElementById("stage"), { attributeFilter: ["aria-busy"] });
    look();
  });
}

/** Waits until the preview shows the last edit, or has given up on it. */
export const settled = (page) => page.evaluate(untilSettled);

/** Waits until the host has every edit: on disk, or in the browser's database. */
export const kept = (page) =>
  page.waitForFunction(() => !Object.keys(localStorage).some((name) => name.startsWith("brazier.work.")));

export async function pick(page, group, name) {
  await page.getByRole("radiogroup", { name: group, exact: true }).getByRole("radio", { name, exact: true }).click();
  await settled(page);
}

/** Moves the mouse through points of an element, given as shares of its width and height, with the button down. */
export async function drag(page, locator, points, steps = 6) {
  const box = await locator.boundingBox();
  const [first, ...rest] = points.map(([x, y]) => [box.x + x * box.width, box.y + y * box.height]);
  await page.mouse.move(...first);
  await page.mouse.down();
  for (const point of rest) await page.mouse.move(...point, { steps });
  await page.mouse.up();
}

/** Drops files, given by name, on an element. */
export async function drop(page, selector, files) {
  const entries = Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes).toString("base64")]);
  const inPage = ([target, given]) => {
    const dataTransfer = new DataTransfer();
    const bytesOf = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt());
    for (const [name, text] of given) dataTransfer.items.add(new File([bytesOf(text)], name));
    const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
    document.querySelector(target).dispatchEvent(event);
  };
  await page.evaluate(inPage, [selector, entries]);
}
