/** The fields that the daemon asks for, made ready for their template. */

/** @param {Wire.FormField[]} fields */
export function fieldsToDraw(fields) {
  return fields.map((field) => ({
    ...field,
    [field.kind]: true,
    options: field.options?.map((option) => ({ ...option, value: JSON.stringify(option.value) })),
    list: field.suggestions && `rw-${field.name}`,
    key: `${field.name} ${field.edition ?? ""}`,
  }));
}
