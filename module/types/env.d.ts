// What the module adds to Foundry's types. The `Wire` namespace is generated from the daemon's models.
export {};

declare global {
  interface AssumeHookRan {
    ready: never;
  }

  interface RequiredModules {
    rollwarden: true;
  }

  interface SettingConfig {
    "rollwarden.pairings": Record<string, Rollwarden.Pairing>;
    "rollwarden.stamp": { stamp?: string };
    "rollwarden.frozen": { calls?: string[] };
    "rollwarden.aside": Record<string, Wire.View>;
    "rollwarden.unsent": { commands?: Rollwarden.Unsigned[] };
    "rollwarden.clocks": { open?: Wire.ClockView[] };
    "rollwarden.seals": { all?: string[] };
    "rollwarden.mapping": Record<string, unknown>;
    "rollwarden.handout": Wire.Handout | Record<never, never>;
  }

  interface FlagConfig {
    ChatMessage: {
      rollwarden: {
        format: number;
        revision: number;
        table: string;
        quiet?: boolean;
        earlier?: string;
        selfTest?: string;
      };
    };
    Actor: {
      rollwarden: {
        owed: Rollwarden.Debt[];
        owedAsOf: Record<string, number>;
        harm: Record<string, Rollwarden.Marker>;
        conditions: Record<string, Rollwarden.ConditionMarker>;
        tolls: Record<string, { sequence: number; gear: string[]; ran_out: string[]; next: number }>;
        selfTest?: string;
      };
    };
    Item: { rollwarden: { used: Record<string, number> } };
    ActiveEffect: { rollwarden: { rows?: string[]; next?: { key: string; bonus: number } } };
    JournalEntry: { rollwarden: { told: string[]; choices: [string, boolean][]; written?: string } };
  }

  namespace Rollwarden {
    type Mode = NonNullable<Wire.Click["mode"]>;
    type Reply = Extract<Wire.Outgoing, { id: string | null }>;
    type Request = Exclude<Extract<Wire.Incoming, { id: string }>, { by: Wire.By }>;
    type Without<T, K extends string> = T extends unknown ? Omit<T, K> : never;
    /** A command, before the bridge has said who sent it. */
    type Unsigned = Record<string, unknown>;

    /** What came of a command. With no code, it was done. */
    interface Outcome {
      code?: Wire.Refused["code"] | "offline" | "pending" | "silence";
      words?: Wire.Words | null;
      call?: string | null;
      thrown?: Wire.Throw | null;
      form?: Wire.Form;
      clock?: Wire.ClockCount | null;
    }

    interface ClickOptions {
      item?: string | null;
      message?: string;
      askFirst?: boolean;
      pressed?: Element;
      /** The number as this browser has it. */
      shown?: number;
    }

    interface Callees {
      who: string[];
      /** Nobody was chosen, so `who` is only the party. */
      party?: boolean;
    }

    interface Pairing {
      address: string;
      token: string;
    }

    interface Debt {
      key: string;
      text: Wire.Words;
      why?: Wire.Words;
      /** Who may read it, if not all who own the actor. */
      to?: string[];
    }

    /** The conditions that a row has applied, and in a marker of 0.2.0, those that are on the actor for its sake. */
    interface ConditionMarker {
      sequence: number;
      applied: string[];
      holds: string[];
    }

    /** One hit on an actor. A marker of format 1 has only the first three. */
    interface Marker {
      sequence: number;
      /** The damage that got past any temporary hit points, and the hit points that it really took. */
      amount: number;
      lost: number;
      absorbed?: number;
      tempBefore?: number;
      order?: number;
      before?: number;
      floor?: number;
      max?: number | null;
      /** The part of its damage that found no hit points left to take. */
      unfelt?: number;
    }

    // What Foundry and Dice So Nice have, and the community's types lack or keep protected.
    interface ChatLog {
      isAtBottom: boolean;
      scrollBottom(): unknown;
      notify(message: ChatMessage, options: { newMessage: boolean }): unknown;
    }

    interface Hoverable {
      _onHoverIn(event: Event, options: { hoverOutOthers: boolean }): unknown;
      _onHoverOut(event: Event): unknown;
    }

    interface DiceSoNice {
      showForRoll(
        roll: Roll.Any,
        user: User,
        sync: false,
        users: null,
        blind: false,
        message: string,
        speaker: { actor?: string },
      ): Promise<boolean>;
    }

    interface Settled {
      call: string;
      row: number;
      actor: string;
      kind: Wire.RowView["kind"];
      label: string;
      result: Wire.RowView["result"];
      previous: Wire.RowView["result"];
      cost: Wire.CostOutput | null;
      tick: boolean;
      degree: string | null;
    }
  }
}

declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      "rollwarden.preRoll": (actor: Actor, subject: Wire.SheetKey) => boolean | undefined;
      "rollwarden.settled": (row: Rollwarden.Settled) => void;
      getChatMessageContextOptions: (log: unknown, entries: object[]) => void;
      clientSettingChanged: (key: string) => void;
      diceSoNiceRollStart: (message: string) => void;
    }
  }
}
