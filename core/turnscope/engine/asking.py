"""Getting a step's reply: streaming it, recording each failed attempt, and trying again."""

import asyncio
import itertools
import time

from turnscope.analysis.prices import cost_of
from turnscope.engine.client import ModelClient
from turnscope.engine.failures import ModelError
from turnscope.protocols.base import ReplyReader
from turnscope.store.recorder import Recorder
from turnscope.trajectory.events import AttemptFailed, Listener, Replied, TextStreamed
from turnscope.trajectory.steps import Attempt, Step

_FIRST_DELAY, _LONGEST_DELAY = 0.5, 8.0
_LONGEST_RETRY_AFTER = 120
_DRAFT_SECONDS = 0.08


class Asker:
    def __init__(self, client: ModelClient, recorder: Recorder, listener: Listener) -> None:
        self._client, self._recorder, self._listener = client, recorder, listener

    async def reply_to(self, step: Step, request: bytes) -> Step:
        """Raises ModelError once trying again cannot help."""
        for tries in itertools.count():
            started_at = time.time()
            try:
                with _Draft(step, self._recorder, self._listener) as draft:
                    completion, exchange = await self._client.complete(request, draft.grew)
                break
            except ModelError as error:
                delay = self._delay(error, tries)
                attempt = Attempt(
                    error=str(error), status=error.status, started_at=started_at, ended_at=time.time(), retry_in=delay
                )
                self._recorder.failed_attempt(step, attempt, error.body)
                self._listener(AttemptFailed(step=step.number, attempt=attempt))
                if delay is None:
                    raise
            await asyncio.sleep(delay)
        step = self._recorder.reply(step, completion, exchange, cost_of(step.model, completion.usage))
        self._listener(Replied(step=step.number, reply=completion.reply, calls=step.calls))
        return step

    def _delay(self, error: ModelError, tries: int) -> float | None:
        if not error.transient or tries >= self._client.model.retries:
            return None
        if error.retry_after is not None:
            return error.retry_after if error.retry_after <= _LONGEST_RETRY_AFTER else None
        return min(_FIRST_DELAY * 2.0**tries, _LONGEST_DELAY)


class _Draft:
    """Keeps the growing reply in the store, a few times a second, for any window to show."""

    def __init__(self, step: Step, recorder: Recorder, listener: Listener) -> None:
        self._step, self._recorder, self._listener = step, recorder, listener
        self._saving: asyncio.Task[None] | None = None
        self._reader: ReplyReader | None = None

    def grew(self, text: str, reader: ReplyReader) -> None:
        self._reader = reader
        if text:
            self._listener(TextStreamed(step=self._step.number, text=text))
        if self._saving is None or self._saving.done():
            if self._saving:
                self._saving.result()
            self._saving = asyncio.create_task(self._save_soon(reader))

    async def _save_soon(self, reader: ReplyReader) -> None:
        await asyncio.sleep(_DRAFT_SECONDS)
        self._recorder.draft(reader.draft())

    def __enter__(self) -> "_Draft":
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        if self._saving:
            self._saving.cancel()
        if error_type is asyncio.CancelledError and self._reader:
            self._recorder.draft(self._reader.draft())
