// Enrichment. It works on text nodes, so HTML escaping does not stop it.

import { quirk } from "./connection.js";
import { fromHTML } from "./core.js";

export const enrichers = [];

const CORE = [
  { pattern: /\[\[(.*?)]{2,3}/g, enricher: () => fromHTML('<a class="inline-roll">4</a>') },
  { pattern: /@UUID\[([^\]]+)](?:\{([^}]+)})?/g, enricher: () => fromHTML('<a class="content-link">link</a>') },
];

customElements.define(
  "enriched-content",
  class extends HTMLElement {
    connectedCallback() {
      enrichers.find(({ id }) => id === this.getAttribute("enricher"))?.onRender(this);
    }
  },
);

/** Like Foundry's, it returns HTML, so whatever listeners an enricher added are lost. */
export async function enrichHTML(html) {
  const root = document.createElement("div");
  root.innerHTML = quirk("ignores zero-width spaces") ? html.replaceAll("\u200b", "") : html;
  for (const config of [...CORE, ...enrichers]) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) nodes.push(walker.currentNode);
    for (const node of nodes) await enrichNode(node, config);
  }
  return root.innerHTML;
}

async function enrichNode(node, { id, pattern, enricher, onRender }) {
  for (const match of [...node.data.matchAll(pattern)].reverse()) {
    let element = await enricher(match, {});
    if (!element) continue;
    if (id && onRender) {
      const wrapper = fromHTML(`<enriched-content enricher="${id}"></enriched-content>`);
      wrapper.append(element);
      element = wrapper;
    }
    const matched = node.splitText(match.index);
    matched.splitText(match[0].length);
    matched.replaceWith(element);
  }
}
