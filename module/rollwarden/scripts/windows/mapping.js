/** Where the GM says, once, which of a sheet's numbers are attributes, skills and hit points. */

import { actorAt } from "../actors.js";
import { changed } from "../changes.js";
import { button, h, labelled, select } from "../dom.js";
import { numbersOf, worldbuildingPreset } from "../systems/generic.js";
import { notify, t } from "../words.js";
import { Panel } from "./panel.js";

export class MappingWindow extends Panel {
  static DEFAULT_OPTIONS = {
    id: "rollwarden-mapping",
    window: { title: "ROLLWARDEN.Mapping.Title" },
    position: { width: 720, height: 560 },
  };

  #mapping = structuredClone(game.settings.get("rollwarden", "mapping"));
  /** @type {Actor | null | undefined} */
  #example = game.actors.find((actor) => actor.hasPlayerOwner) ?? game.actors.contents[0];
  /** Counts presets applied, since a field that was typed in keeps its text until it is drawn afresh. */
  #edition = 0;

  /** @override */
  draw() {
    if (!this.#example) return h("p", {}, t("Mapping.NoActor"));
    /** @type {[string, string][]} */
    const actors = game.actors.map((actor) => [String(actor.uuid), actor.name]);
    /** @param {{target: HTMLSelectElement}} event */
    const onchange = ({ target }) => {
      this.#example = actorAt(target.value);
      this.render();
    };
    const numbers = numbersOf(this.#example);
    const elsewhere = this.#mapping.paths.filter(({ path }) => !numbers.some((number) => number.path === path));
    const headings = ["Path", "Value", "Use", "Shown"].map((key) => h("th", {}, t(`Mapping.${key}`)));
    const lines = [...numbers, ...elsewhere].map((number) => this.#line(number));
    return [
      h("p.rw-aside", {}, t("Mapping.Hint")),
      labelled(t("Mapping.Example"), select(actors, String(this.#example.uuid), { onchange })),
      h(
        "div.rw-page",
        {},
        h("table", { key: this.#edition }, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, lines)),
      ),
      h(
        "div.rw-buttons",
        {},
        game.system.id === "worldbuilding" && button(t("Mapping.Preset"), () => this.#usePreset()),
        button(t("Mapping.Save"), () => this.#save()),
      ),
    ];
  }

  /** @param {Rollwarden.Named & {path: string, value?: number}} number */
  #line({ key, name, path, value }) {
    const mapping = this.#mapping;
    const entry = mapping.paths.find((candidate) => candidate.path === path);
    const role = entry?.skill ? "Skill" : "Attribute";
    const unlisted = mapping.hitPoints === path ? "HitPoints" : "Unused";
    /** @type {[string, string][]} */
    const uses = ["Unused", "Attribute", "Skill", "HitPoints"].map((use) => [use, t(`Mapping.${use}`)]);
    /** @param {{target: HTMLSelectElement}} event */
    const onchange = ({ target: { value: use } }) => {
      mapping.paths = mapping.paths.filter((other) => other.path !== path);
      if (use === "Attribute" || use === "Skill")
        mapping.paths.push({ key, name, ...entry, path, skill: use === "Skill" });
      if (use === "HitPoints") mapping.hitPoints = path;
      else if (mapping.hitPoints === path) mapping.hitPoints = "";
      this.render();
    };
    /** @param {{target: HTMLInputElement}} event */
    const oninput = ({ target }) => entry && Object.assign(entry, { name: target.value.trim() || name });
    return h(
      "tr",
      { key: path },
      h("td", {}, h("code", {}, path)),
      h("td", {}, value),
      h("td", {}, select(uses, entry ? role : unlisted, { key: unlisted, "aria-label": path, onchange })),
      h("td", {}, entry && h("input", { type: "text", value: entry.name, "aria-label": t("Mapping.Shown"), oninput })),
    );
  }

  #usePreset() {
    this.#mapping = worldbuildingPreset(game.actors.contents);
    this.#edition++;
    this.render();
  }

  async #save() {
    // Links name a number by its key, so two paths that end alike are told apart by the whole path.
    const taken = new Set();
    for (const entry of this.#mapping.paths) {
      if (taken.has(entry.key)) entry.key = entry.path.toLowerCase();
      taken.add(entry.key);
    }
    await game.settings.set("rollwarden", "mapping", this.#mapping);
    notify("info", t("Mapping.Saved"));
    changed();
    await this.close();
  }
}
