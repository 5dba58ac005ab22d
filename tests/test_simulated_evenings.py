"""The simulator's seeded run. `make soak` plays other seeds, for as long as one likes."""

import pytest

from tests.simulator.run import seeded_run


@pytest.mark.timeout(900)
def test_no_promise_is_broken_and_every_deed_and_control_is_reached():
    complaints = seeded_run()
    assert not complaints, "\n\n".join(complaints)
