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
    "rollwarden.lastCalls": Record<string, Rollwarden.Draft>;
    "rollwarden.mapping": Rollwarden.Mapping;
  }

  interface FlagConfig {
    ChatMessage: { rollwarden: { format: number; revision: number; table: string } };
    Actor: { rollwarden: { owed: Rollwarden.Debt[]; harm: Record<string, Rollwarden.Marker> } };
  }

  namespace Rollwarden {
    type Child = Node | string | number | false | null | undefined | Child[];
    type Visibility = Wire.View["visibility"];
    type Verb = Wire.Action["do"];
    type Reply = Wire.Done | Wire.Refused | Wire.Found | Wire.Previewed | Wire.Recapped | Wire.Counted;
    type Request = Wire.Fetch | Wire.Repost | Wire.Preview | Wire.Choose | Wire.History | Wire.Recap | Wire.Stats;
    type Command = Extract<Wire.Incoming, { by: Wire.By }>;
    type Without<T, K extends string> = T extends unknown ? Omit<T, K> : never;
    /** A command, before the bridge has said who sent it. */
    type Unsigned = Without<Command, "id" | "by">;

    interface Pairing {
      address: string;
      token: string;
    }

    /** A number on a sheet, by the sheet's own key. */
    interface Subject {
      kind: "score" | "save" | "skill";
      key: string;
    }

    /** What a player's browser may ask for. It holds no number that the bridge can read for itself. */
    type Click =
      | SheetClick
      | { type: "roll"; call: string; row?: number; skill?: boolean; against?: string }
      | { type: "propose"; call: string; row: number; text: string; bonus: number }
      | { type: "help"; call: string; row: number; actor: string; text: string }
      | { type: "ask"; call: string; row: number; text: string }
      | { type: "answer"; call: string; row: number; accept: boolean; seen: number };

    interface SheetClick {
      type: "open";
      actor: string;
      subject: Subject;
      visibility: Visibility;
      item?: string;
      /** Asking first. With no text and no bonus, the row just waits for help. */
      plan?: { text: string; bonus: number };
    }

    interface Named {
      key: string;
      name: string;
    }

    /** What differs by game system. A blank is null, never 0. */
    interface System {
      needsMapping: boolean;
      /** Take over the system's own roll buttons, if it has any. */
      listen(): void;
      attributes(): Named[];
      skills(): Named[];
      score(actor: Actor, key: string): number | null;
      skill(actor: Actor, key: string): number | null;
      /** What a player might name in a plan. */
      talents(actor: Actor): string[];
      save(actor: Actor, key: string): number | null;
      training(actor: Actor): { class?: string; level?: number; sheet_bonus?: number };
      hitPoints(): string;
      party(): Actor[];
    }

    type Mapping = {
      paths: { key: string; name: string; path: string; skill: boolean }[];
      hitPoints: string;
    };

    /** A call as the dialog, a journal link or a macro describes it. */
    interface Options {
      test: "check" | "opposed" | "save" | "percentile";
      key?: string;
      traits?: string[];
      difficulty?: string;
      skill?: string;
      skillBonus?: number;
      modifiers?: Wire.Modifier[];
      damage?: string;
      onSuccess?: "half" | "none";
      visibility?: Visibility;
      hideTarget?: boolean;
      note?: string;
    }

    interface DraftRow {
      actor: string;
      key?: string;
      bonus?: number;
      number?: number;
    }

    interface Draft extends Options {
      rows: DraftRow[];
    }

    interface Debt {
      key: string;
      text: string;
    }

    interface Marker {
      sequence: number;
      /** The damage applied, and the hit points that it really took. */
      amount: number;
      lost: number;
    }

    /** A row as it is being drawn. `typing` is true where a field would survive: on the desk, but not in chat. */
    interface Place {
      call: string;
      view: Wire.View;
      row: Wire.RowView;
      index: number;
      typing: boolean;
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
    }
  }
}

declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      "rollwarden.preRoll": (actor: Actor, subject: Rollwarden.Subject) => boolean | undefined;
      "rollwarden.settled": (row: Rollwarden.Settled) => void;
      diceSoNiceRollStart: (message: string) => void;
    }
  }
}
