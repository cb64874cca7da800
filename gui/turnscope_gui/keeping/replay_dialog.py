"""Replay: does today's agent still send what this run sent?"""

import asyncio
import shlex
from concurrent.futures import Future
from contextlib import ExitStack

from PySide6.QtWidgets import QWidget

from turnscope.analysis.diffs import Span, word_diff
from turnscope.experiments.replaying.replay import Outcome, planned_replay, run_replay
from turnscope.store import Store
from turnscope.trajectory.runs import Trajectory
from turnscope_gui.bridge import Bridge
from turnscope_gui.i18n import tr
from turnscope_gui.keeping.choices import RunApproved
from turnscope_gui.widgets.basics import Label
from turnscope_gui.widgets.dialogs import Dialog
from turnscope_gui.widgets.text_view import TextView

_MOST_SHOWN, _LONGEST = 20, 20_000


class ReplayDialog(Dialog):
    def __init__(self, parent: QWidget, bridge: Bridge, trajectory: Trajectory) -> None:
        super().__init__(parent, tr("Replay"))
        self._bridge, self._run_id = bridge, trajectory.run.id
        self._running: Future[tuple[Outcome, list[Span]]] = Future()
        self.runs_all, self.status = RunApproved(trajectory), Label(wrap=True)
        self.details = TextView((), inline=False)
        self.details.setAccessibleName(tr("What differs"))
        self.fill(
            Label(tr("Replay this run with today’s agent"), bold=True),
            Label(_what_runs(trajectory), "warning" if trajectory.run.is_imported else "muted", wrap=True),
            self.runs_all,
            self.status,
            self.details,
            action=tr("Replay"),
            on_action=self._replay,
        )
        self.status.hide()
        self.cancel_button.setText(tr("Close"))
        self.cancel_button.setDefault(True)
        self.finished.connect(self._call_off)
        self.resize(720, 460)

    def _call_off(self) -> None:
        self._running.cancel()

    def _replay(self) -> None:
        run_id, choices = self._run_id, self.runs_all.choices()

        async def replayed(store: Store) -> tuple[Outcome, list[Span]]:
            with ExitStack() as stack:
                plan = await asyncio.to_thread(stack.enter_context, planned_replay(run_id, choices, store))
                outcome = await run_replay(plan)
                await asyncio.to_thread(stack.close)
            return outcome, await asyncio.to_thread(_details, outcome)

        self.action_button.setEnabled(False)
        self.details.set_spans(())
        self.status.tell(tr("Replaying…"), "muted")
        self._running = self._bridge.perform(self, replayed, lambda found: self._show(*found), self._failed)

    def _show(self, outcome: Outcome, details: list[Span]) -> None:
        self.action_button.setEnabled(True)
        self.details.set_spans(details)
        if difference := outcome.difference:
            self.status.tell(tr("It differs at step {0}: {1}.").format(difference.step, difference.reason), "bad")
        else:
            self.status.tell(
                tr("It replays. Requests that match: {0} of {1}.").format(outcome.matched, outcome.steps), "good"
            )

    def _failed(self, message: str) -> None:
        self.action_button.setEnabled(True)
        self.status.tell(message, "bad")


def _what_runs(trajectory: Trajectory) -> str:
    setup = trajectory.setup
    if program := setup.program:
        launches = tr("It launches {0} again, in {1}, and that runs its tools for real.")
        sentences = [launches.format(shlex.join(program.command), program.folder)]
    else:
        sentences = [
            tr("It runs {0}, and the tools that need no approval.").format(setup.agent_file or setup.agent.name)
        ]
    if setup.agent.tools.workspace:
        sentences.append(tr("It works in a private copy of the files."))
    sentences.append(tr("Replies come from the recording, and no provider is called."))
    if trajectory.run.is_imported:
        sentences.append(tr("This run was imported, so replay it only if you trust what it names."))
    return " ".join(sentences)


def _details(outcome: Outcome) -> list[Span]:
    spans, changes = list[Span](), outcome.difference.changes if outcome.difference else ()
    for change in changes[:_MOST_SHOWN]:
        diff = word_diff(change.recorded or "", change.sent or "")
        shortened = (Span(how, text if len(text) < _LONGEST else f"{text[:200]} … {text[-200:]}") for how, text in diff)
        spans += (Span("same", f"{change.what}:\n"), *shortened, Span("same", "\n\n"))
    lines = [tr("This branch’s edit is not in the agent yet.")] if any(each.is_edit for each in changes) else []
    lines += (tr("Let pass as drift: {0}").format(what) for what in outcome.drift[:_MOST_SHOWN])
    lines += (tr("Answered from the recording: {0}").format(call) for call in outcome.from_recording[:_MOST_SHOWN])
    output = [outcome.output[-_LONGEST:]] if outcome.difference and not changes else []
    return [*spans, Span("same", "\n".join([*lines, *outcome.notices, *output]))]
