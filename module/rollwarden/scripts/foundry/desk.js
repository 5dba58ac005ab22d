/** Finding a control of the GM's that is on no card. A seat does this too. */

/** @param {Wire.Desk | null} desk */
export function deskControls(desk) {
  const { controls = {}, clocks = [], owing = {} } = desk ?? {};
  return [
    ...Object.values(controls).flat(),
    ...clocks.flatMap(({ actions }) => actions),
    ...Object.values(owing).flatMap(({ oldest }) => oldest.map(({ control }) => control)),
  ];
}
