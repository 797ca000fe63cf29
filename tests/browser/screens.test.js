// Every screen, on a phone and a laptop, light and dark. INAROW_PICTURES names a folder to photograph them into.

import { test } from "node:test";

import { Browser, LAPTOP, PHONE, Server, until } from "./rig.js";

const LOCALES = process.env.INAROW_PICTURES ? ["en-GB", "zh-TW", "zh-CN", "th"] : ["en-GB", "th"];

async function tour(t, locale, device) {
  const server = await Server.start(t);
  const me = await Browser.open(t, server.url, device, { locale });
  const other = await Browser.open(t, server.url, LAPTOP);
  const go = (who, path) => who.page.goto(server.url + path);
  const alternate = async (moves) => {
    for (const [turn, move] of moves.split(" ").entries()) {
      const who = turn % 2 ? other : me;
      await who.page.locator(".own-turn").waitFor();
      await who.play(move);
      await who.page.locator("main:not(.own-turn)").waitFor();
    }
  };
  const meet = async (game, settings) => {
    await go(me, game);
    for (const [key, value] of Object.entries(settings)) await me.set(key, value);
    await me.control("play-friend");
    await go(other, (await me.page.locator("#link").inputValue()).slice(server.url.length));
    await me.page.locator("#link").waitFor({ state: "detached" });
  };

  await other.page.locator("#name").fill("Somchai");
  await other.press("Change");
  await other.control("play-friend", "bingo");
  await me.inspect("home", ".rows li");
  await go(me, "gomoku");
  await me.inspect("form");
  await me.control("play-computer");
  await me.play("h8");
  await me.page.locator(".white").nth(1).waitFor();
  await me.control("hint");
  await me.inspect("hint", ".hint");

  await go(me, "tictactoe/den");
  await me.inspect("waiting", "#link");
  await go(other, "tictactoe/den");
  await alternate("a1 b2 b1 a2");
  await other.control("undo");
  await me.inspect("asked", "[name=allow-undo]");
  await alternate("c1");
  await me.inspect("won", ".won");

  await meet("gomoku", { rule: "renju", clock: "5+3" });
  await alternate("f8 g7 g8 i9 h9 j6 h10 e11");
  if (me.isPhone) await me.place("k8").tap();
  await me.inspect("renju", ".foul");
  await meet("gomoku", { opening_rule: "taraguchi10", first: "computer" });
  await other.play("h8");
  await me.inspect("choice", ".choices");
  await meet("bingo", { cards: "own", lines: "2" });
  await me.control("write", "12");
  await me.inspect("card", ".blank");
  for (const who of [me, other]) {
    await who.control("shuffle");
    await who.control("card-done");
  }
  await alternate("7 13 22 4");
  await me.inspect("bingo", ".own-turn");
  await me.control("give-up");
  await me.inspect("question", "[name=confirm]");
  await me.control("confirm");
  await me.inspect("lost", ".steps");

  const offer = (who, command) => who.use(who.page.locator(`button[name=offer][value*='${command}']`).first());
  const join = async (who) => {
    await who.page.locator("#name").fill(who === me ? "Mei" : "Somchai");
    await who.use(who.page.locator("#join button"));
    await who.page.locator("#join").waitFor({ state: "detached" });
  };
  await go(other, "");
  await other.control("host-party");
  await go(me, "party/somchai");
  await me.inspect("party-join", "#join");
  await join(me);
  for (const command of ["AddComputer", "Deal", ...Array(5).fill("Draw")]) await offer(other, command);
  await me.use(me.page.locator("[name=play]").nth(3));
  await me.inspect("party-card", ".marked");
  await go(me, "");
  await me.control("host-party");
  await offer(me, "AddComputer");
  await me.inspect("party-gathering", ".standings");
  await offer(me, "Deal");
  for (let ball = 0; ball < 4; ball++) await offer(me, "Draw");
  await me.inspect("party-calling", ".balls :nth-child(3)");
  await until(() => "a win", () => me.page.evaluate(() => document.querySelector(".won") || document.querySelector("[value*=Draw]")?.click()));
  await me.inspect("party-won", ".winners .card");

  await go(me, "tournament");
  await me.inspect("tournament-form", "#title");
  await me.control("open-tournament");
  await join(me);
  await go(other, "tournament/mei");
  await join(other);
  for (const name of ["Grandpa", "น้ำ", "小明"]) {
    await me.page.locator("#entrant").fill(name);
    await me.page.locator("#entrant").press("Enter");
    await me.sees(name);
  }
  await me.inspect("tournament-entries", "table");
  await offer(me, "Pair");
  await me.inspect("tournament-round", ".boards");

  await go(me, "ladder");
  await me.inspect("ladder", "table");
  await go(me, "games");
  await me.inspect("games", ".rows li");
  await me.use(me.page.locator(".rows a").last());
  await me.inspect("replay", ".steps");
  await server.kill();
  await me.inspect("offline", "#offline");
  await server.run();
  await go(me, "nowhere/at/all");
  await me.inspect("not-found", ".refusal");
}

for (const locale of LOCALES) {
  test(`every screen on a phone in ${locale}`, (t) => tour(t, locale, PHONE));
  test(`every screen on a laptop in ${locale}`, (t) => tour(t, locale, LAPTOP));
}
