// Types for pages that load game.js. The reference is docs/embedding.md.

declare namespace Pinochle {
  /** The `data-…` attributes of the snippet, in camel case. */
  interface Options {
    /** `en`, `ru`, `de`, `es`, `fr`, `zh`, or a tag such as `ru-RU`. The browser's by default. */
    language?: string;
    /** A number of pixels or a CSS length. The table fills its container by default. */
    width?: number | string;
    height?: number | string;
    /** A preset, then any overrides: `standard,target=1000`. */
    rules?: Preset | `${Preset},${string}`;
    level?: "easy" | "normal" | "expert";
    /** 30 by default; 0 for no clock. */
    turnSeconds?: number;
    timeLimitScale?: number;
    onTimeout?: "forfeit" | "autoplay";
    speed?: "slow" | "normal" | "fast" | "instant";
    /** Names this table's save. */
    id?: string;
    /** Fixes a solo game's deals and bots. */
    seed?: number | string;
    playerName?: string;
    theme?: "green" | "blue" | "red" | "slate";
    /** Colours such as `#1d5486`. They are darkened or lightened as far as contrast needs. */
    felt?: string;
    accent?: string;
    /** Stands in place of "Pinochle". */
    title?: string;
    /** A `data:image/` URL, or a path on the game's origin. */
    logo?: string;
    /** Separated by commas, clockwise from the player's left. */
    botNames?: string;
    sound?: "on" | "off";
    /** The address of a server for online tables. */
    server?: string;
  }

  type Preset = "basic" | "standard" | "double-deck" | "three-handed" | "two-handed";

  /** Commands wait until the table is ready. The handle and a pause outlast a change of attributes. */
  interface Table {
    newGame(): void;
    /** Stops the clock and the bots of a solo game. */
    pause(): void;
    resume(): void;
    /** Takes the table off the page. Its saved game stays. */
    destroy(): void;
  }

  /** The player's team, then the other. */
  type ByTeam = [number, number];

  /** `practice` is a game that the statistics do not count; `daily` is the deal of the day. */
  type GameKind = "game" | "practice" | "lesson" | "daily";

  /** Holds finished hands only. */
  interface GameRecord {
    format: "pinochle-record";
    version: number;
    rules: Record<string, string | number | boolean | null>;
    hands: { dealer: number; deal: [string, string, string, string]; actions: string[] }[];
  }

  interface Events {
    "pinochle:ready": CustomEvent<unknown>;
    "pinochle:game-start": CustomEvent<{
      kind: GameKind;
      rules: GameRecord["rules"];
      online: boolean;
      /** Whether moves had been made already. */
      resumed: boolean;
    }>;
    "pinochle:hand-end": CustomEvent<{
      kind: GameKind;
      hand: number;
      score: ByTeam;
      totals: ByTeam;
      record: GameRecord;
    }>;
    "pinochle:game-end": CustomEvent<{ kind: GameKind; winner: 0 | 1; totals: ByTeam; record: GameRecord }>;
    "pinochle:error": CustomEvent<{ message: string }>;
  }

  /**
   * Puts a table in an element of the document. Options override its attributes.
   * Without options, an element that has a table keeps it.
   */
  function mount(element: HTMLElement, options?: Options): Table;
}

interface GlobalEventHandlersEventMap extends Pinochle.Events {}
