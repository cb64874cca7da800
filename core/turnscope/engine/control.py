"""Pause, single-step and cancel. They arrive through the store, so any process can send them."""

import asyncio

from turnscope.engine.stopping import Clock
from turnscope.store import Store
from turnscope.trajectory.runs import StopReason

_POLL_SECONDS = 0.05


class RunControl:
    def __init__(self, store: Store, run_id: str, clock: Clock) -> None:
        self._runs, self._run_id, self.clock = store.runs, run_id, clock

    async def before_request(self) -> None:
        """Returns when the next request may be sent."""
        if self._runs.control(self._run_id) == "go":
            return
        self._runs.set_waiting(self._run_id, "pause")
        with self.clock.stopped():
            while (control := self._runs.control(self._run_id)) not in ("go", "step"):  # noqa: ASYNC110
                await asyncio.sleep(_POLL_SECONDS)
        if control == "step":
            self._runs.set_control(self._run_id, "pause", only_if="step")
        self._runs.set_waiting(self._run_id, None)

    async def cancelled(self) -> StopReason:
        while self._runs.control(self._run_id) != "cancel":  # noqa: ASYNC110
            await asyncio.sleep(_POLL_SECONDS)
        return "cancelled"
