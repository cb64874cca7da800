"""From what an agent asks to what its model is sent: the lane, the replay, the edits, and the step that records it."""

import asyncio
from dataclasses import dataclass, replace

from turnscope.protocols.following import following_request
from turnscope.proxy.approving import with_withheld_calls
from turnscope.proxy.conversations import Conversations, Lane
from turnscope.proxy.overlay import Overlay
from turnscope.proxy.recognising import ModelCall
from turnscope.proxy.replay import Replay
from turnscope.proxy.server import Answer, Incoming
from turnscope.proxy.standing import StandingEdits
from turnscope.proxy.transcript import Transcript
from turnscope.store.recorder import Outgoing
from turnscope.tools.sandbox import Setting
from turnscope.trajectory import jsontext
from turnscope.trajectory.base import Json, TurnscopeError
from turnscope.trajectory.blocks import Part
from turnscope.trajectory.events import StepStarted
from turnscope.trajectory.lanes import MAIN
from turnscope.trajectory.steps import Step


@dataclass(frozen=True)
class Composed:
    """A step that is recorded, and ready to be sent."""

    call: ModelCall
    lane: Lane
    step: Step
    asked: Step
    """The first step for the agent's request. It is an earlier one after calls were refused."""
    request: Incoming
    body: Json | None
    """What the model sees, with its whole history."""


class Composer:
    def __init__(self, transcript: Transcript, setting: Setting, replay: Replay | None, keys: dict[str, str]) -> None:
        """`keys` are for the models that a fork switches to, by the name of their variable."""
        self._transcript, self._setting, self._replay, self._keys = transcript, setting, replay, keys
        self._store, self._turn = transcript.store, asyncio.Lock()
        self._failed: dict[tuple[str, bytes], Composed] = {}
        self._edited_lane: Lane | None = None
        earlier = replay.parent.steps[: replay.fork.number - 1] if replay else ()
        edits = [(step.lane, each) for step in earlier for each in step.edits]
        if replay:
            edits += ((replay.fork.lane, each) for each in (*replay.fork.edits, *replay.request.edits))
        self._standing = StandingEdits(edits)
        self.conversations = Conversations(self._store, [step.lane for step in replay.parent.steps] if replay else ())
        self.count = 0

    async def composed(self, call: ModelCall) -> Composed | Answer:
        """An Answer is the recording's."""
        if retried := self._failed.pop((call.request.url, call.plain), None):
            retried.lane.is_busy = True
            return replace(retried, request=self._sending(call, retried.request.body, retried.step))
        as_sent, call = call, replace(call, body=self._resolved(call))
        if self._replay and call.body is not None and (recorded := await self._replay.match(call)):
            return await self._from_the_recording(call, recorded, self._replay)
        async with self._turn:
            files = await self._transcript.snapshot()
            lane = (call.body is not None and self.conversations.find(call)) or self._new_lane(call)
            earlier = lane.answered if lane.answered is lane.latest else None
            if earlier:
                lane.answered = lane.latest = self._transcript.results(earlier, call.blocks, files)
            body = call.body if call.body is None else self._for_the_model(call, call.body, lane, earlier)
            model, follows = (
                self._standing.model_for(call.model, lane.name),
                lane.latest.number if lane.latest else None,
            )
            # In a branch, a history on the server is the parent's, so it is never named.
            if body is None or (body is call.body and (body is as_sent.body or not self._replay)):
                whole = call.plain if body is as_sent.body else jsontext.encode(body)
                sent = call.request.body
                return self._begun(
                    call, lane, Outgoing(model, sent, follows, lane.name, None if whole == sent else whole), body
                )
            outgoing = Outgoing(
                model, jsontext.encode(body), follows, lane.name, agents_body=jsontext.encode(call.body)
            )
            return self._begun(call, lane, outgoing, body)

    def after_refusal(self, composed: Composed, step: Step) -> Composed:
        """The next request for a reply that the agent never gets, made by us."""
        assert composed.body is not None
        assert composed.call.body is not None
        body, lane = following_request(composed.body, step), composed.lane
        lane.overlay.learn(composed.call.body, body)
        outgoing = Outgoing(step.model, jsontext.encode(body), step.number, lane.name)
        return replace(self._begun(composed.call, lane, outgoing, body), asked=composed.asked)

    def ended(self, composed: Composed, step: Step) -> None:
        lane, call = composed.lane, composed.call
        lane.latest, lane.is_busy = step, False
        if step.reply:
            self.conversations.answered(lane, call, composed.asked, step)
        else:
            self._failed[call.request.url, call.plain] = replace(composed, step=step)

    def _resolved(self, call: ModelCall) -> Json | None:
        if call.body is None:
            return None
        body = call.body
        try:
            body = self.conversations.whole(body)
        except TurnscopeError as error:
            self._transcript.warn(f"{error} It is shown without that history.")
        return self._setting.outward_all(body) if self._setting.rewrites_paths else body

    def _for_the_model(self, call: ModelCall, agents: Json, lane: Lane, earlier: Step | None) -> Json:
        body = carried = lane.overlay.applied(agents)
        if earlier and any(each.decision and not each.decision.allows for each in earlier.calls):
            body = with_withheld_calls(body, earlier, self._store.steps.response(earlier) or b"")
        body = self._standing.applied(body, call.model, lane.name)
        if body is not carried:
            lane.overlay.learn(agents, body)
        return body

    def _new_lane(self, call: ModelCall) -> Lane:
        conversations, main = self.conversations, self.conversations.named(MAIN)
        edited = self._edited_lane
        is_alike = edited and edited.latest and edited.latest.model.protocol == call.model.protocol
        overlay = edited.overlay.for_another_lane() if edited and is_alike else Overlay(call.model)
        has_tools = any(block.part is Part.TOOLS for block in call.blocks)
        if has_tools and main and not (main.has_tools or self._replay or (main.latest and main.latest.follows)):
            main.name = conversations.unused_name()  # What came first was a side call, such as for a title.
            self._transcript.recorder.relabel(MAIN, main.name)
            return conversations.begin(overlay, MAIN)
        return conversations.begin(overlay)

    async def _from_the_recording(self, call: ModelCall, recorded: Step, replay: Replay) -> Composed | Answer:
        assert call.body is not None
        step = replay.answering(recorded)
        lane = self.conversations.named(step.lane) or self.conversations.begin(Overlay(call.model), step.lane)
        if step.number != replay.fork.number:
            lane.overlay.learn(call.body, jsontext.parse(self._store.whole_request(step)))
            lane.heard(call)
            lane.latest = step
            if step.reply:
                self.conversations.answered(lane, call, recorded, step)
            replay.count(replayed=replay.receipt.replayed + 1 + (step is not recorded))
            self._store.runs.set_receipt(self._transcript.run_id, replay.receipt)
            return replay.answer(step)
        async with self._turn:
            if (files := await self._transcript.snapshot()) and step.files:
                replay.count(
                    files_differing=tuple(each.path for each in self._store.snapshots.changes(step.files, files))
                )
            self._store.runs.set_receipt(self._transcript.run_id, replay.receipt)
            body, self._edited_lane = jsontext.parse(replay.request.body), lane
            lane.overlay.learn(call.body, body)
            composed = self._begun(call, lane, replace(replay.request, agents_body=jsontext.encode(call.body)), body)
            replay.has_forked.set()
            return composed

    def _begun(self, call: ModelCall, lane: Lane, outgoing: Outgoing, body: Json | None) -> Composed:
        with self._store.database.writing():
            step = self._transcript.recorder.request(outgoing)
            if lane.name == MAIN and (lane.latest is None or lane.latest.model != step.model):
                self._store.runs.set_model(step.run, step.model)
        lane.heard(call)
        lane.latest, lane.is_busy = step, True
        self.conversations.touch(lane)
        self.count += 1
        self._transcript.listener(StepStarted(step=step.number, lane=lane.name))
        return Composed(call, lane, step, step, self._sending(call, outgoing.body, step), body)

    def _sending(self, call: ModelCall, body: bytes, step: Step) -> Incoming:
        model = step.model
        is_elsewhere = model.base_url != call.model.base_url
        if body == call.request.body and not is_elsewhere and model.name == call.model.name:
            return call.request
        return call.sending(body, model, self._keys.get(model.api_key_env or "") if is_elsewhere else None)
