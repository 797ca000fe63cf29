// A party of each kind and a tournament, played to the end by the host's terminal, ssh and phones.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Browser, LAPTOP, Server, Terminal, until } from "./rig.js";

const NAMES = ["Ann", "小明", "น้ำ"];
const FIVE = [0, 1, 2, 3, 4];
const LINES = [...FIVE.flatMap((at) => [FIVE.map((step) => 5 * at + step), FIVE.map((step) => at + 5 * step)]), FIVE.map((step) => 6 * step), FIVE.map((step) => 4 + 4 * step)];

const hasLine = (card, calls) => LINES.some((line) => line.every((cell) => !card[cell] || calls.includes(card[cell])));
const cardOf = async (phone) => (await phone.page.locator(".card.own .places > *").allInnerTexts()).map((text) => Number(text) || 0);

async function join(phone, name) {
  await phone.page.locator("#name").fill(name);
  await phone.use(phone.page.locator("#join button"));
  await phone.sees("You are in");
}

/** The host, who plays too, a guest by ssh and three phones. */
async function gather(t) {
  const host = Terminal.inarow(t, "", "party --listen 127.0.0.1:0");
  const [, link, port, code] = /(http:\S+)[^]*ssh -p (\d+) (\w+)@/.exec(await host.sees("ssh -p"));
  host.press("Down Down Down Enter Host Enter Up Up Up");
  await host.sees("1 has joined");
  const guest = Terminal.ssh(t, port, code);
  await guest.sees("Your name");
  guest.press("Sam Enter");
  await host.sees("2 have joined");
  const phones = [];
  for (const name of NAMES) {
    phones.push(await Browser.open(t, link));
    await join(phones.at(-1), name);
  }
  await host.sees("5 have joined", "小明");
  return { host, guest, phones, everybody: [host, guest, ...phones] };
}

async function end({ host, everybody }) {
  host.press("Escape");
  await host.sees("End the party");
  host.press("Up Up Up Enter y");
  await Promise.all(everybody.map((it) => it.sees("The party is over")));
}

test("a party with a caller: a false claim, a shared win and a printed card", async (t) => {
  const party = await gather(t);
  const { host, guest, phones } = party;
  host.command("cards", "cards.html", "--count", "1");
  const paper = await Browser.open(t, `file://${host.home.folder}/cards.html`, LAPTOP);
  const printed = (await paper.page.locator("text").allTextContents()).slice(5);
  const number = /\d+/.exec(printed.pop())[0];
  const paperCard = printed.map(Number).toSpliced(12, 0, 0);

  host.press("n");
  await phones[2].sees("Get ready");
  await phones[2].press("Bingo!");
  await phones[2].sees("Not yet");
  host.press(`c ${number} Enter`);
  await host.sees(`Card #${number} has not won`);

  const [cards, calls] = [await Promise.all(phones.slice(0, 2).map(cardOf)), []];
  const latest = async () => Number(await phones[0].page.locator(".balls span").first().innerText());
  const drawUntil = async (isDone) => {
    while (!isDone()) {
      host.press("n");
      calls.push(await until(() => "a new ball", async () => [await latest()].find((ball) => ball && !calls.includes(ball))));
    }
  };
  await drawUntil(() => [...cards, paperCard].every((card) => hasLine(card, calls)));
  const marked = calls.find((ball) => cards[0].includes(ball));
  await phones[0].play(marked);
  await phones[0].page.getByRole("button", { name: `${marked}, marked` }).waitFor();
  await phones[0].press("Bingo!");
  await phones[0].sees("You win!");
  await phones[1].press("Bingo!");
  await Promise.all(party.everybody.map((it) => it.sees("Ann, 小明 share the win")));
  host.press(`c ${number} Enter`);
  await guest.sees(`#${number} share the win`);

  await until(() => "the next round", () => (host.text().includes("Round 2") ? true : host.press("n")));
  guest.press("a");
  await until(() => `a win in\n${guest.text()}`, () => (guest.text().includes("You win!") ? true : host.press("n")));
  await end(party);
});

test("a party in which everybody calls in turn", async (t) => {
  const party = await gather(t);
  party.host.press("Right n");
  for (let number = 1, isWon = false; !isWon; number++) {
    const caller = party.everybody[(number - 1) % 5];
    isWon = /Bingo!/.test(await caller.sees(/Your call\.|Bingo!/));
    if (!isWon) await caller.play(number);
  }
  await Promise.all(party.everybody.map((it) => it.sees(/Bingo! .*wins?!/)));
  await end(party);
});

test("a tournament that a browser organises, with a phone, ssh and a real board", async (t) => {
  const server = await Server.start(t);
  const organiser = await Browser.open(t, server.url, LAPTOP);
  await organiser.press("Organise a tournament");
  await organiser.page.locator("#title").fill("Friday");
  await organiser.page.locator("#title").blur();
  await organiser.set("system", "1");
  await organiser.press("Open for entries");
  const phone = await Browser.open(t, await organiser.page.locator("#link").inputValue());
  await join(phone, "Ann");
  const guest = Terminal.ssh(t, server.sshPort, "sam", "tournament friday");
  await guest.sees("Enter the tournament");
  guest.press("Enter");
  await guest.sees("You are in");
  await organiser.page.locator("#entrant").fill("Grandpa");
  await organiser.press("Add a player");
  await organiser.sees("3 have entered");

  for (const round of [1, 2, 3]) {
    await organiser.press(`Pair round ${round}`);
    if (/Grandpa has a bye/.test(await organiser.sees(`Round ${round} of 3: one game`))) {
      await phone.play("h8");
      await guest.sees("played h8");
      guest.press("g y");
      await phone.press("To the standings");
    } else {
      await organiser.page.getByLabel("Enter the result").selectOption({ label: "½-½ A draw" });
    }
  }
  await phone.sees("Ann wins the tournament!");
  const [download] = await Promise.all([organiser.page.waitForEvent("download"), organiser.press("Download the crosstable")]);
  assert.match(readFileSync(await download.path(), "utf8"), /1,1,Ann,bye 0,3f1,2s½,1.5,/);
});
