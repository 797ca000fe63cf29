// Real programs for the tests to play with: the server, Chromium, ssh and the host's terminal. All stay on loopback.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import axe from "axe-core";
import { chromium } from "playwright-core";

const PROGRAM = resolve(process.env.INAROW ?? "target/debug/inarow");
/** A folder for a picture of each screen that is inspected. */
const PICTURES = process.env.INAROW_PICTURES;
const TIMEOUT_MS = 30_000;

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const LAPTOP = { viewport: { width: 1366, height: 768 } };

const browser = await chromium.launch({
  executablePath: execFileSync("sh", ["-c", "command -v chromium || command -v chromium-browser"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"],
});
after(() => browser.close());

export async function until(what, holds) {
  for (const end = Date.now() + TIMEOUT_MS; ; await sleep(25)) {
    const result = await holds();
    if (result) return result;
    if (Date.now() > end) assert.fail(`waited in vain for ${await what()}`);
  }
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A folder with a config.toml, and the environment that keeps a program inside it. */
export function newHome(t, config = "") {
  const folder = mkdtempSync(join(tmpdir(), "inarow-"));
  t.after(() => setTimeout(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }), 500));
  writeFileSync(join(folder, "config.toml"), `online.network = false\ndisplay.animations = false\n${config}`);
  return { folder, env: { PATH: process.env.PATH, HOME: folder, LANG: "C.UTF-8", INAROW_DATA_DIR: join(folder, "data") } };
}

const run = (home, words) => execFileSync(PROGRAM, words, { cwd: home.folder, env: home.env, encoding: "utf8" });

export class Server {
  static async start(t, ...flags) {
    const server = Object.assign(new Server(), { flags, home: newHome(t), sshPort: await freePort(), port: await freePort() });
    server.url = `http://127.0.0.1:${server.port}/`;
    t.after(() => server.process.kill("SIGKILL"));
    return server.run();
  }

  async run() {
    const flags = ["serve", "--listen", `127.0.0.1:${this.sshPort}`, "--web", `127.0.0.1:${this.port}`, ...this.flags];
    this.log = "";
    this.process = spawn(PROGRAM, flags, { cwd: this.home.folder, env: this.home.env });
    this.process.stderr.on("data", (text) => (this.log += text));
    await until(() => `the server: ${this.log}`, () => this.log.includes("Serving browsers"));
    return this;
  }

  async kill() {
    this.process.kill("SIGKILL");
    await once(this.process, "exit");
  }

  command(...words) {
    return run(this.home, words);
  }
}

class Player {
  async sees(...patterns) {
    const text = () => this.text();
    const matches = (shown) => patterns.every((it) => (it instanceof RegExp ? it.test(shown) : shown.includes(it))) && shown;
    return until(async () => `${patterns.join(" and ")} in\n${await text()}`, async () => matches(await text()));
  }
}

/** A program in a terminal of 80x24. */
export class Terminal extends Player {
  constructor(t, home, command) {
    super();
    this.home = home;
    const socket = join(home.folder, `tmux-${Math.random()}`);
    this.tmux = (...words) => execFileSync("tmux", ["-u", "-f", "/dev/null", "-S", socket, ...words], { env: home.env, encoding: "utf8" });
    this.tmux("new-session", "-d", "-x", "80", "-y", "24", "-c", home.folder, `${command}; sleep 60`);
    t.after(() => this.tmux("kill-server"));
  }

  static inarow(t, config, flags = "") {
    return new Terminal(t, newHome(t, config), `${PROGRAM} ${flags}`);
  }

  /** OpenSSH, with a new key. */
  static ssh(t, port, name, command = "") {
    const home = newHome(t);
    execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", join(home.folder, "key")]);
    const options = "-F /dev/null -i key -o StrictHostKeyChecking=no -o UserKnownHostsFile=known_hosts";
    return new Terminal(t, home, `ssh -t ${options} -p ${port} ${name}@127.0.0.1 ${command}`);
  }

  command(...words) {
    return run(this.home, words);
  }

  text() {
    return this.tmux("capture-pane", "-p");
  }

  press(keys) {
    this.tmux("send-keys", ...keys.split(" "));
  }

  play(move) {
    this.press(`:${move} Enter`);
  }
}

/** One person's Chromium, with cookies of its own. */
export class Browser extends Player {
  static async open(t, url, device = PHONE, options = {}) {
    const context = await browser.newContext({ locale: "en-GB", ignoreHTTPSErrors: true, ...device, ...options });
    const self = Object.assign(new Browser(), { context, page: await context.newPage(), isPhone: device === PHONE });
    const errors = [];
    self.page.on("pageerror", (error) => errors.push(error.message));
    self.page.on("console", (message) => message.text().includes("Content Security Policy") && errors.push(message.text()));
    t.after(async () => {
      await context.close();
      assert.deepEqual(errors, []);
    });
    await self.page.goto(url);
    return self;
  }

  text() {
    return this.page.locator("body").innerText();
  }

  use(locator) {
    return this.isPhone ? locator.tap() : locator.click();
  }

  press(name) {
    return this.use(this.page.getByRole("button", { name }).or(this.page.getByRole("link", { name })).or(this.page.locator("summary", { hasText: name })).first());
  }

  place(move) {
    return this.page.getByRole("button", { name: new RegExp(`^${move},`) });
  }

  async play(move) {
    await this.use(this.place(move));
    if (await this.page.locator("[data-aimed]").count()) await this.use(this.place(move));
  }

  /** Uses a control by its name in the protocol, which is the same in every language. */
  control(name, value) {
    return this.use(this.page.locator(`button[name=${name}]${value === undefined ? "" : `[value="${value}"]`}`).first());
  }

  async set(key, value) {
    await this.page.locator(`select#${key}`).selectOption(`${key}=${value}`);
    await this.page.locator(`option[value="${key}=${value}"][selected]`).waitFor({ state: "attached" });
  }

  /** Checks the screen with axe-core in both colour schemes, and that nothing sticks out or is cut off. */
  async inspect(name, selector = "footer") {
    await this.page.locator(selector).first().waitFor();
    if (await this.page.evaluate(() => !globalThis.axe)) await this.page.evaluate(axe.source);
    for (const colorScheme of ["light", "dark"]) {
      await this.page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
      // The dark page differs only in its colours.
      const rules = colorScheme === "dark" ? { runOnly: ["color-contrast", "link-in-text-block"] } : {};
      const { violations } = await this.page.evaluate((rules) => globalThis.axe.run({ ...rules, resultTypes: ["violations"] }), rules);
      const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
      if (PICTURES) {
        mkdirSync(PICTURES, { recursive: true });
        const language = await this.page.locator("html").getAttribute("lang");
        await this.page.screenshot({ path: join(PICTURES, `${name}-${this.isPhone ? "phone" : "laptop"}-${language}-${colorScheme}.png`) });
      }
      assert.deepEqual(serious.map(({ id, nodes }) => `${name}, ${colorScheme}: ${id} at ${nodes[0].html} ${nodes[0].failureSummary}`), []);
    }
    const overflowing = await this.page.evaluate(() => [
      ...[document.documentElement].filter((it) => it.scrollWidth > it.clientWidth),
      ...[...document.querySelectorAll(".status")].filter((it) => it.scrollHeight > it.clientHeight),
    ].map((it) => it.innerText.slice(0, 200)));
    assert.deepEqual(overflowing, [], name);
  }
}
