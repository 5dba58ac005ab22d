/** The fields that the daemon asks for, made ready for their template. */
import { connection } from "../bridge/connection.js";

/** @param {Wire.FormField[]} fields */
export function fieldsToDraw(fields) {
  return fields.map((field) => ({
    ...field,
    [field.kind]: true,
    options: field.options?.map((option) => ({ ...option, value: JSON.stringify(option.value) })),
    suggestions: connection.desk?.suggestions[field.suggests ?? ""],
    list: field.suggests && `rw-${field.suggests}`,
    key: `${field.name} ${field.edition ?? ""}`,
  }));
}
