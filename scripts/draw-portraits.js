// Writes the players' pictures, the style sheet that names them, and the bots' faces. Run it with Node after `npm ci`.
// The art is "Open Peeps" by Pablo Stanley (CC0), by way of DiceBear.

import { mkdirSync, writeFileSync } from "node:fs";
import { createAvatar } from "@dicebear/core";
import * as openPeeps from "@dicebear/open-peeps";
import { optimize } from "svgo";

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

/** By seat: Hugo, Rose, Walter and Nora. */
const BOTS = [
  {
    head: "short2",
    beard: "moustache4",
    skin: "d08b5b",
    hair: "2c1b18",
    clothes: "3d7f8c",
    behind: "f3e3bd",
  },
  {
    head: "grayMedium",
    glasses: "glasses3",
    skin: "ffdbb4",
    hair: "f4f0f0",
    clothes: "c8506a",
    behind: "f8dcd6",
  },
  {
    head: "noHair3",
    glasses: "glasses",
    skin: "edb98a",
    hair: "e8e1e1",
    clothes: "4f6fb0",
    behind: "d5e6f5",
  },
  { head: "mediumBangs3", skin: "ffdbb4", hair: "b5481c", clothes: "3f9468", behind: "f9e7b0" },
];
/** At ease, glad and sorry. */
const MOODS = ["smile", "calm", "solemn"];
/** The side of a picture, in its own units. */
const SIDE = 704;
/** The side of a bot's face. Every hand downloads these, and shorter numbers weigh less. */
const CELL = SIDE / 2;

/** Whole units are finer than any screen shows a portrait. @param {string} svg */
const shrink = (svg) =>
  optimize(svg, { floatPrecision: 0, plugins: ["preset-default", "reusePaths", "removeXlink"] }).data;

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
  writeFileSync(new URL(`portraits/${number}.svg`, folder), shrink(picture.toString()));
  return `.app [data-picture="${number}"] {\n  background-image: url("../portraits/${number}.svg");\n}\n`;
});
writeFileSync(
  new URL("styles/portraits.css", folder),
  `/* Written by scripts/draw-portraits.js. */\n\n${rules.join("")}`,
);

const faces = BOTS.flatMap((bot, column) =>
  MOODS.map((face, row) => {
    const picture = createAvatar(openPeeps, {
      head: [bot.head],
      face: [face],
      facialHair: bot.beard ? [bot.beard] : [],
      facialHairProbability: bot.beard ? 100 : 0,
      accessories: bot.glasses ? [bot.glasses] : [],
      accessoriesProbability: bot.glasses ? 100 : 0,
      maskProbability: 0,
      skinColor: [bot.skin],
      clothingColor: [bot.clothes],
      backgroundColor: [bot.behind],
      headContrastColor: [bot.hair],
    });
    // The cell clips the figure, so the picture's own mask is not needed.
    const figure = picture.toString().replace(/^.*<g mask="[^"]*">(.*)<\/g><\/svg>$/s, "$1");
    const place = `x="${column * CELL}" y="${row * CELL}" width="${CELL}" height="${CELL}"`;
    return `<svg ${place}><g transform="scale(${CELL / SIDE})">${figure}</g></svg>`;
  }),
);
const box = `0 0 ${BOTS.length * CELL} ${MOODS.length * CELL}`;
writeFileSync(
  new URL("bots.svg", folder),
  shrink(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="${box}" fill="none">${faces.join("")}</svg>`),
);
