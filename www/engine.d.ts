// Types for `pinochle/engine`. The reference is docs/engine.md.

/** Numbered clockwise from 0. */
export type Seat = number;
/** Side 0 is seats 0 and 2; side 1 is seats 1 and 3. With two or three players, side i is seat i. */
export type Side = number;
export type Suit = "S" | "H" | "D" | "C";
export type Card = `${"A" | "T" | "K" | "Q" | "J" | "9"}${Suit}`;
/**
 * `bid 120`, `pass`, `misdeal`, `trump S`, `bury TH KH`, `give AS KS`, `moon`, `play AS`, `throw-in` or `timeout`.
 * Two-handed adds `dix`, `exchange`, `meld KS QS`, `meld KS QS with QS` and `no-meld`.
 */
export type Action = string;
/** `random` and `flat` are baselines for measurements. */
export type Level = "easy" | "normal" | "expert" | "random" | "flat";
/** A whole number from 0 to 2^64 - 1. */
export type Seed = number | bigint | string;
/** An optional `preset`, then the options of docs/rules.md. */
export type RuleOptions = Record<string, string | number | boolean | null>;
/** An object, or a preset with any overrides: `standard,target=1000`. */
export type Rules = RuleOptions | string;

export interface GameRecord {
  format: string;
  version: number;
  rules: RuleOptions;
  hands: { dealer: Seat; deal: string[]; kitty?: string; stock?: string; actions: Action[] }[];
}

/** What one seat knows. */
export interface View {
  rules: RuleOptions;
  seat: Seat;
  dealer: Seat;
  /** By side, before this hand. */
  totals: number[];
  /** The cards held now, separated by spaces. */
  hand: string;
  /** This hand's actions. The other side's passing of cards is the bare word `give`, and another seat's burying `bury`. */
  actions: Action[];
  /** Each seat's meld as laid. */
  shown?: string[];
  /** Once it is turned up. */
  kitty?: string;
  /** Two-handed: the card turned up for trump, and the stock's last hidden card once it is drawn. */
  turned_up?: Card;
  last_drawn?: Card;
  /** Under the option `hands`: how many are yet to be scored, this one included. */
  hands_left?: number;
}

export interface ScoredHand {
  declarer: Seat;
  bid: number;
  trump: Suit | null;
  /** By seat. */
  meld: number[];
  /** By side. */
  tricks: number[];
  /** By side. */
  score: number[];
}

/** The two-handed game has no auction. Give this type to its `Game`. */
export type TwoHandedHand = Omit<ScoredHand, "declarer" | "bid"> & { declarer: null; bid: null };

/** The decision that is due. */
export type Next =
  | { seat: Seat; phase: "bid"; min_bid: number | null; may_pass: boolean; may_misdeal?: boolean }
  | { seat: Seat; phase: "trump"; suits: Suit[] }
  | { seat: Seat; phase: "give" | "bury" }
  | { seat: Seat; phase: "declare"; actions: Action[] }
  | { seat: Seat; phase: "play"; cards: Card[]; may_throw_in: boolean; may_moon?: boolean };

export interface State<Hand = ScoredHand> {
  hands: Hand[];
  /** By side. */
  totals: number[];
  winner: Side | null;
  /** Null when no hand is under way. */
  next: Next | null;
}

export interface Melds {
  points: number;
  /** The fewest cards that prove the melds. */
  shown: Card[];
  melds: { kind: string; count: number; cards: string; points: number }[];
}

export interface Review {
  /** `hand` and `action` are indexes into the record. `loss` is in points, with a standard `error`. */
  decisions: { hand: number; action: number; played: Action; best: Action; loss: number; error: number }[];
  /** The chance that the bid is made, or two-handed that the seat scores more, after each of the seat's cards. */
  chances: { hand: number; trick: number; percent: number }[];
  /** Hindsight: the trick points `possible` with all cards open, and the `loss` from the card played. */
  open_cards: {
    hand: number;
    action: number;
    trick: number;
    played: Action;
    best: Action;
    loss: number;
    possible: number;
  }[];
}

/** A game with all its hidden cards. A call that fails throws an `Error` and changes nothing. */
export class Game<Hand = ScoredHand> {
  /** Deals the first hand. The rules are `basic` and the deals random by default. */
  constructor(options?: { rules?: Rules; seed?: Seed });
  /** Replays a record or its JSON text. `seed` fixes the deals of later hands. */
  static fromRecord<Hand = ScoredHand>(record: GameRecord | string, options?: { seed?: Seed }): Game<Hand>;
  /** What `pinochle replay --json` prints. */
  state(): State<Hand>;
  /** Takes an action for the seat on turn. */
  act(action: Action): void;
  /** Deals the next hand, once this one is over. */
  deal(): void;
  view(seat: Seat): View;
  /** Includes the hidden cards of a hand that is under way. */
  record(): GameRecord;
  /** Releases the game's memory now, without waiting for the garbage collector. */
  free(): void;
}

/** The action that `pinochle bot` gives. The level is `normal` and the seed 0 by default. */
export function decide(view: View | string, options?: { level?: Level; seed?: Seed }): Action;

/** What `pinochle meld --json` prints. */
export function meld(cards: readonly string[] | string, trump: string, rules?: Rules): Melds;

/** What `pinochle review --json` prints. It blocks its thread for a second or more a hand. */
export function review(record: GameRecord | string, seat: Seat): Review;
