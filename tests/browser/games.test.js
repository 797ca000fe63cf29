// Whole games between browsers, ssh and the host's terminal.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Browser, LAPTOP, PHONE, Server, Terminal } from "./rig.js";

const END = /You win!|(?<!row) wins\.|It is a draw\./;
const MOVES = {
  bingo: Array.from({ length: 25 }, (_, index) => String(index + 1)),
  tictactoe: "a1 b2 b1 a2 c1".split(" "),
  gomoku: "h8 a1 i8 a2 j8 a3 k8 a4 l8".split(" "),
};

/** The first of `players` moves first. */
async function playOut(players, moves) {
  await players[0].sees(/Your (turn|call)\./);
  for (const [turn, move] of moves.entries()) {
    await players[turn % 2].play(move);
    const shown = await players[1 - (turn % 2)].sees(new RegExp(`(played|called) ${move}\\.|${END.source}`));
    if (END.test(shown)) return Promise.all(players.map((player) => player.sees(END)));
  }
  assert.fail("the game did not end");
}

for (const [game, moves] of Object.entries(MOVES)) {
  test(`${game}: a phone against a laptop`, async (t) => {
    const server = await Server.start(t);
    const phone = await Browser.open(t, `${server.url}${game}/den`, PHONE);
    await phone.sees("Send your friend this link");
    const laptop = await Browser.open(t, await phone.page.locator("#link").inputValue(), LAPTOP);
    await laptop.sees(/to (play|call)\./);
    assert.match(await phone.page.title(), /^● Your/);
    await playOut([phone, laptop], moves);

    await laptop.press("To the start");
    await laptop.sees(/ 0 of \d+\./);
    const [download] = await Promise.all([phone.page.waitForEvent("download"), phone.press("Download")]);
    assert.match(server.command("convert", await download.path(), `${server.home.folder}/copy.toml`) + readFileSync(`${server.home.folder}/copy.toml`), new RegExp(`game = "${game}"`));
  });

  for (const [size, device] of Object.entries({ phone: PHONE, laptop: LAPTOP })) {
    test(`${game}: ssh against a ${size}`, async (t) => {
      const server = await Server.start(t);
      const guest = Terminal.ssh(t, server.sshPort, "ann", `${game} den`);
      await guest.sees("Waiting for an opponent");
      const browser = await Browser.open(t, `${server.url}${game}/den`, device);
      await browser.sees("ann to");
      await playOut([guest, browser], moves);
    });

    test(`${game}: the host's terminal against a ${size}`, async (t) => {
      const host = Terminal.inarow(t, "tictactoe.first = 'human'");
      await host.sees("Play with friends");
      host.press(`Down Down Down Enter Down Enter ${{ bingo: "Right ", tictactoe: "Left ", gomoku: "" }[game]}Enter`);
      const [link] = /http:\S+/.exec(await host.sees("http://"));
      await playOut([host, await Browser.open(t, link, device)], moves);
    });
  }

  test(`${game}: against the computer, with a hint and an undo`, async (t) => {
    const phone = await Browser.open(t, `${(await Server.start(t)).url}${game}`);
    await phone.set("first", "human");
    await phone.press("Play Chick");
    await phone.press("Hint");
    const [, hint] = /Hint: (\w+)/.exec(await phone.sees("Hint: "));
    await phone.play(hint);
    await phone.sees(/Chick (played|called)/);
    await phone.press("Undo");
    await phone.page.getByRole("button", { name: new RegExp(`^${hint}, (empty|not called)`) }).waitFor();
  });
}

/** The opener sets a table up with the form, and the other joins it from the lobby. */
async function meet(t, game, settings, devices) {
  const server = await Server.start(t);
  const opener = await Browser.open(t, server.url + game, devices[0]);
  for (const [key, value] of Object.entries(settings)) await opener.set(key, value);
  await opener.press("Play a friend");
  const other = await Browser.open(t, server.url, devices[1]);
  await other.use(other.page.getByRole("link", { name: "Play", exact: true }));
  await other.page.locator(".players").waitFor();
  return [opener, other];
}

for (const devices of [[PHONE, LAPTOP], [LAPTOP, PHONE]]) {
  test("Swap2 with a clock", async (t) => {
    const [ann, bob] = await meet(t, "gomoku", { opening_rule: "swap2", clock: "3+2" }, devices);
    for (const point of ["h8", "a1", "i8"]) {
      await ann.play(point);
      await bob.sees(`played ${point}.`);
    }
    await bob.press("Play Black");
    await playOut([ann, bob], "a2 j8 a3 k8 a4 l8".split(" "));
    await bob.sees("You win!", /3:\d\d|2:\d\d/);
  });

  test("Bingo with cards that are written and hidden", async (t) => {
    const players = await meet(t, "bingo", { hidden: "true", cards: "own" }, devices);
    for (const player of players) {
      await player.press("Row 3, column 3: empty");
      await player.sees("Where does 2 go?");
      await player.press("Fill in the rest");
      await player.press("Play with this card");
    }
    await players[0].sees("Your call.", "face down");
    assert.equal(await players[0].page.locator(".face-down").count(), 25);
    await playOut(players, MOVES.bingo);
  });
}

test("a first touch only aims, the clock runs, and the keyboard plays", async (t) => {
  const [phone, laptop] = await meet(t, "gomoku", { clock: "5" }, [PHONE, LAPTOP]);
  await phone.place("h8").tap();
  await phone.place("h9").tap();
  assert.equal(await phone.page.locator(".piece").count(), 0);
  await phone.press("Place at");
  await laptop.sees("played h9.");
  for (const key of ["ArrowDown", "ArrowDown", "ArrowRight", "Enter"]) await laptop.page.keyboard.press(key);
  await phone.sees("played i7.");
  await phone.sees("4:58");
  assert.match(await laptop.page.locator(":focus").getAttribute("aria-label"), /^i7, White/);

  await laptop.press("Give up");
  await laptop.page.locator("#cancel:focus").waitFor();
  await laptop.page.keyboard.press("Escape");
  await laptop.page.locator(".places :focus").waitFor();
  await laptop.page.keyboard.press("u");
  await phone.sees("asks to take a move back");
});
