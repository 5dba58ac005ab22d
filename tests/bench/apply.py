"""For `make bench`: Apply of damage and a condition on eleven, against one update of an actor."""

import statistics

from tests.bench.table import LATENCY, laid_table
from tests.foundry.worlds import PARTY

ROUNDS, TARGET = 9, 4
DOOM = {"test": "save", "key": "breath", "modifiers": [{"bonus": -40}], "damage": "1", "condition": "prone"}

PRESS = """async ([call, label]) => {
    await new Promise(resolve => setTimeout(resolve, 300));
    const buttons = document.querySelectorAll(`[data-message-id="${call}"] button`);
    const began = performance.now();
    [...buttons].find(button => button.textContent.trim() === label).click();
    await new Promise(resolve => Hooks.once('updateChatMessage', resolve));  // the card is posted last
    return performance.now() - began;
}"""
UPDATE = """async () => {
    await new Promise(resolve => setTimeout(resolve, 300));
    const began = performance.now();
    await game.actors.get('ogre').update({ 'flags.bench': began });
    return performance.now() - began;
}"""

if __name__ == "__main__":
    with laid_table(latency=LATENCY, quirks=["no 3D dice"]) as table:
        gm, party, rounds = table.join("gm"), [f"Actor.{name.lower()}" for name in PARTY], []
        call = gm.call(*party, **DOOM, against="plain", roll=True)
        for _ in range(ROUNDS):
            rounds.append([gm.page.evaluate(PRESS, [call, "Apply"]), gm.page.evaluate(UPDATE)])
            assert [table.conditions(actor) for actor in party] == [["prone"]] * len(party)
            gm.page.evaluate(PRESS, [call, "Undo"])
    ours, one = map(statistics.median, zip(*rounds, strict=True))
    print(f"Apply on eleven: {ours:.0f} ms, against {one:.0f} ms for one update of an actor.")
    print(f"The ratio is {ours / one:.2f}, and the target at most {TARGET}.\n")
