// Coming back by itself, and standing behind a proxy.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";

import { Browser, LAPTOP, Server, freePort, newHome, until } from "./rig.js";

/** A relay to `port` whose connections can go silent without closing, as after a change of network. */
async function relay(t, port) {
  const sockets = [];
  const server = createServer((near) => {
    const far = connect(port, "127.0.0.1");
    for (const socket of [near, far]) sockets.push(socket.on("error", () => near.destroy()));
    near.pipe(far).pipe(near);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => (sockets.forEach((socket) => socket.destroy()), server.close()));
  return { url: `http://127.0.0.1:${server.address().port}/`, goSilent: () => sockets.forEach((socket) => socket.unpipe()) };
}

test("both players are back after a reload, a dead connection and a kill", async (t) => {
  const server = await Server.start(t);
  const wire = await relay(t, server.port);
  const ann = await Browser.open(t, `${wire.url}gomoku/den`);
  await ann.play("h8");
  const bob = await Browser.open(t, `${server.url}gomoku/den`, LAPTOP);
  await bob.sees("played h8.");

  await bob.page.reload();
  await bob.play("i9");
  await ann.sees("Your turn.", "played i9.");

  wire.goSilent();
  await ann.play("j10");
  await until(() => "a new connection", () => server.log.includes("from somewhere else"));
  await ann.page.locator("body:not(.offline)").waitFor();
  await ann.play("j10");
  await bob.sees("played j10.");

  await server.kill();
  await bob.sees("No connection");
  await server.run();
  for (const player of [ann, bob]) {
    await until(() => "both players", async () => !/No connection|is away/.test(await player.text()) && server.log.split("arrived").length > 2);
    assert.equal(await player.page.locator(".piece").count(), 3);
  }
  await bob.play("k11");
  await ann.sees("Your turn.", "played k11.");
});

test("the manual's nginx set-up works, under a sub-path and by invitation", async (t) => {
  const [{ folder }, port] = [newHome(t), await freePort()];
  const [url, file] = [`https://localhost:${port}/games`, (name) => join(folder, name)];
  const quietly = { stdio: "ignore" };
  execFileSync("ssh-keygen", ["-t", "ed25519", "-N", "", "-f", file("key")], quietly);
  execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost", "-keyout", file("tls.key"), "-out", file("tls.pem")], quietly);
  const server = await Server.start(t, "--public-url", url, "--trusted-proxy", "127.0.0.1", "--authorized-keys", file("key.pub"));

  const [, documented] = /```nginx\n([^`]*)```/.exec(readFileSync("docs/server.md", "utf8"));
  const site = documented.replace("listen 443", `listen 127.0.0.1:${port}`).replace("127.0.0.1:8080", `127.0.0.1:${server.port}`).replaceAll("/etc/ssl/example.org", file("tls"));
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${folder};`).join(" ");
  writeFileSync(file("nginx.conf"), `daemon off; master_process off; pid ${file("pid")}; events {} http { access_log ${file("access.log")}; ${scratch} ${site} }`);
  const nginx = spawn("nginx", ["-e", file("error.log"), "-c", file("nginx.conf")], quietly);
  t.after(() => nginx.kill());
  await until(() => "nginx", () => once(connect(port, "127.0.0.1").end(), "connect").catch(() => false));

  await (await Browser.open(t, url)).sees("personal link");
  const links = server.command("invite", url, "Ann", "<b>Bo</b>").match(/https:\S+/g);
  const [ann, bo] = [await Browser.open(t, links[0]), await Browser.open(t, links[1], LAPTOP)];
  await bo.sees("Lobby");
  assert.equal(bo.page.url(), `${url}/`);
  await bo.control("play-friend", "gomoku");
  await bo.play("h8");
  await ann.use(ann.page.getByRole("link", { name: "Play", exact: true }));
  await ann.sees("<b>Bo</b> played h8.");
  await ann.page.reload();
  await ann.play("i9");
  await bo.sees("Ann played i9.");
  assert.ok(await ann.page.locator(".board img").evaluate((picture) => picture.naturalWidth));
  await bo.page.goBack();
  await bo.sees("Continue");
  assert.ok(!(server.log + readFileSync(file("access.log"))).includes(links[0].split("=")[1]));
});
