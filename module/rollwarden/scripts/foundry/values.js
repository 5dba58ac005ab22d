/** What is in a form's fields, by their names. The daemon says what it means. A seat reads its forms with this too. */

/**
 * @param {Element} form
 * @returns {NonNullable<Wire.Press["values"]>}
 */
export function valuesIn(form) {
  /** @type {Record<string, any>} */
  const values = {};
  for (const input of /** @type {Iterable<HTMLInputElement>} */ (form.querySelectorAll("[data-kind]"))) {
    const { name, value, checked, dataset } = input;
    if (dataset.kind === "ticks") values[name] = [...(values[name] ?? []), ...(checked ? [JSON.parse(value)] : [])];
    else if (dataset.kind === "tick") values[name] = checked;
    else values[name] = dataset.kind === "choice" ? JSON.parse(value) : value;
  }
  return values;
}
