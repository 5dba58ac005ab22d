// The shapes that the seat's page keeps for itself.

declare namespace Seat {
  type Child = Node | string | number | false | null | undefined | Child[];

  /** What a button does. */
  type Tap =
    | { tab: State["tab"] }
    | { turn: Wire.Turned }
    | { look: Wire.Where }
    | { press: string; at: Wire.Where }
    | { drawer: string }
    | { clock: string }
    | { tickAll: string }
    | { close: true }
    | { dismiss: true };

  /** A card that has been opened, or a form. Until it is `looked` at, it shows its call as the Now tab would. */
  interface Panel {
    at?: Wire.Where;
    looked?: Wire.Panel;
    drawer?: string;
    asking?: { at: Wire.Where; control: Wire.Action; form: Wire.Form };
  }

  interface State {
    status: "connecting" | "connected" | "unreachable";
    /** Why this link or seat is no good. */
    turnedAway: Wire.Words | null;
    head: Wire.Head | null;
    desk: Wire.Desk;
    health: Wire.Health[];
    counts: Wire.Counts | null;
    debts: Wire.ListedDebt[];
    calls: Map<string, Wire.View>;
    turned: Wire.Turned;
    /** How far the daemon's clock is ahead of this one, in seconds. */
    ahead: number;
    tab: "now" | "roll" | "owed";
    panel: Panel | null;
    openClock: string | null;
    /** The call that was last pressed on. */
    answered: string | null;
    /** When each call last waited for this user. */
    lastWanted: Map<string, number>;
    /** The controls whose presses have no answer yet. */
    pending: Set<string>;
    notice: Wire.Words | null;
  }
}
