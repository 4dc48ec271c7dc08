// Writes the players' pictures, and the style sheet that names them. Run it with Node after `npm ci`.
// The art is "Open Peeps" by Pablo Stanley (CC0), by way of DiceBear.

import { mkdirSync, writeFileSync } from "node:fs";
import { createAvatar } from "@dicebear/core";
import * as openPeeps from "@dicebear/open-peeps";

/** Players store a picture's number, so this order must never change. */
const HEADS = `grayBun grayShort grayMedium noHair1 bun short1 longCurly short4 hijab turban afro mediumBangs
  hatHip medium2 shaved2 bangs2 pomp long twists noHair3 bun2 flatTop mediumStraight short5`.split(/\s+/);
const BEARDS = {
  grayShort: "moustache2",
  noHair1: "full",
  turban: "full3",
  hatHip: "goatee1",
  noHair3: "moustache6",
};
const SKINS = ["ffdbb4", "edb98a", "d08b5b", "ffdbb4", "ae5d29", "edb98a", "8d5a3b"];
const FACES = ["smile", "calm", "smileBig", "cute", "smile"];
const CLOTHES = ["e78276", "8fa7df", "9ddadb", "ffcf77", "78e185", "e279c7"];
const BACKGROUNDS = ["f3e3bd", "cfe0ef", "dbe9cf", "f2d6d0", "e2d9ee"];

const folder = new URL("../www/assets/", import.meta.url);
mkdirSync(new URL("portraits", folder), { recursive: true });
const rules = HEADS.map((head, number) => {
  /** @param {string[]} values */
  const pick = (values) => [values[number % values.length]];
  const beard = BEARDS[/** @type {keyof typeof BEARDS} */ (head)];
  const picture = createAvatar(openPeeps, {
    head: [head],
    face: number < 4 ? ["old"] : pick(FACES),
    facialHair: beard ? [beard] : [],
    facialHairProbability: beard ? 100 : 0,
    accessories: pick(["glasses", "glasses2", "glasses4"]),
    accessoriesProbability: number % 5 === 0 || number === 1 ? 100 : 0,
    maskProbability: 0,
    skinColor: pick(SKINS),
    clothingColor: pick(CLOTHES),
    backgroundColor: pick(BACKGROUNDS),
    headContrastColor: [number < 3 ? "e8e1e1" : "4a312c"],
    seed: head,
  });
  writeFileSync(new URL(`portraits/${number}.svg`, folder), picture.toString());
  return `.app [data-picture="${number}"] {\n  background-image: url("../portraits/${number}.svg");\n}\n`;
});
writeFileSync(
  new URL("styles/portraits.css", folder),
  `/* Written by scripts/draw-portraits.js. */\n\n${rules.join("")}`,
);
