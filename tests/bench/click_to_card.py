"""The first figure of `make bench`: from a player's click to the card in that player's chat, against a stock roll."""

import statistics

from tests.bench.table import LATENCY, laid_table

ROUNDS, TARGET = 60, 2.15

TIME = """async ours => {
    await new Promise(resolve => setTimeout(resolve, 150));  // a player's pace
    const began = performance.now();
    await new Promise(resolve => {
        new MutationObserver((_, observer) => resolve(observer.disconnect())).observe(chat, { childList: true });
        if (ours) document.querySelector('[data-score=str] a').click();
        else document.querySelector('.attack').click();
    });
    return performance.now() - began;
}"""

if __name__ == "__main__":
    with laid_table(latency=LATENCY) as table:
        _, player = table.join("gm"), table.join("player1")
        player.sheet("Actor.brand").wait_for()
        rounds = [[player.page.evaluate(TIME, ours) for ours in (True, False)] for _ in range(ROUNDS)]
    ours, stock = map(statistics.median, zip(*rounds, strict=True))
    print(
        f"Click to card, with Foundry {LATENCY * 1000:.0f} ms from each browser: {ours:.0f} ms, against {stock:.0f} ms"
    )
    print(f"for a stock roll. The ratio is {ours / stock:.2f}, and the target at most {TARGET}.\n")
