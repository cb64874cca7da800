"""What the model did next: failed attempts, its reply, its calls and their results."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from turnscope.analysis.diffs import Span, word_diff
from turnscope.analysis.readable import readable
from turnscope.trajectory.blocks import Kind, Part
from turnscope.trajectory.steps import Step, ToolCall, ToolResult
from turnscope_gui import wording
from turnscope_gui.bridge.reads import StepView
from turnscope_gui.editing.editor import RunEditor
from turnscope_gui.i18n import tr
from turnscope_gui.inspector.block_cards import block_row, pending_changes
from turnscope_gui.look.fonts import scaled_font
from turnscope_gui.widgets.basics import ElidedLabel, Heading, Tone, boxed, button, column, row
from turnscope_gui.widgets.card import Card, Header
from turnscope_gui.widgets.card_list import CardList
from turnscope_gui.widgets.large_text import show_large_text
from turnscope_gui.widgets.text_view import plain
from turnscope_gui.widgets.virtual_list import Row

Badges = tuple[tuple[str, Tone], ...]
_DRAFT_LINES, _DRAFT_CHARACTERS = 10, 800


class Outcome(QWidget):
    result_edited = Signal(int)
    """With the step at which the edit forks."""

    def __init__(self, editor: RunEditor) -> None:
        super().__init__()
        self._editor = editor
        self._view: StepView | None = None
        self._figures = ElidedLabel(tone="muted")
        self._figures.setFont(scaled_font(0.88))
        self.cards = CardList(tr("What it did next"))
        self.follow_up = QLineEdit()
        self.follow_up.setPlaceholderText(tr("Follow-up message"))
        self.follow_up.setAccessibleName(tr("Follow-up message"))
        self._drafts: dict[str, str] = {}
        self.follow_up.textEdited.connect(self._keep_draft)
        self.follow_up.returnPressed.connect(self._send)
        self._composer = boxed(row(self.follow_up, button(tr("Send"), self._send), margins=(10, 2, 10, 8)))
        top = row(Heading(tr("What it did next")), self._figures, None, margins=(14, 8, 10, 0))
        self.setLayout(column(top, self.cards, self._composer, spacing=0))
        self._composer.hide()
        editor.changed.connect(lambda: self.present(self._view))

    def present(self, view: StepView | None) -> None:
        earlier, self._view = self._view, view
        if not (view and earlier and _place(view) == _place(earlier)):
            self.cards.set_rows([])
        if view is None:
            return
        trajectory, number = view.trajectory, view.context.step
        step = trajectory.steps[number - 1] if number <= len(trajectory.steps) else None
        if (draft := self._drafts.get(trajectory.run.id, "")) != self.follow_up.text():
            self.follow_up.setText(draft)
        self._figures.setText(_figures(step) if step else "")
        self._composer.setVisible(number == len(trajectory.steps) and trajectory.run.stop_reason == "answer")
        bar = self.cards.verticalScrollBar()
        follows = trajectory.run.is_live and bar.value() == bar.maximum()
        unsent = Header(None, tr("Not sent"), detail=tr("Edit it as you like, then carry on from here."))
        self.cards.set_rows(list(self._rows(view, step)) if step else [self.cards.card_row("unsent", unsent)])
        if follows:
            self.cards.scroll_to_end()

    def _text_row(self, identity: object, header: Header, text: str) -> Row:
        return self.cards.card_row(identity, header, text, lambda: plain(readable(text)))

    def _rows(self, view: StepView, step: Step) -> Iterator[Row]:
        for number, attempt in enumerate(step.attempts, 1):
            retry = (
                "" if attempt.retry_in is None else tr("next try after {0}").format(wording.seconds(attempt.retry_in))
            )
            header = Header(None, tr("Attempt {0}").format(number), detail=retry, badges=((tr("failed"), "bad"),))
            yield self._text_row(("attempt", number), header, attempt.error)
        if step.reply is None:
            yield from self._draft_rows(view, step)
            return
        if step.reply.reasoning:
            yield self._text_row("reasoning", Header(Part.MODEL, tr("Reasoning")), step.reply.reasoning)
        cut: Badges = ((tr("cut off: {0}").format(step.reply.finish_reason), "bad"),) if step.reply.cut_off else ()
        if step.reply.text or not step.calls:
            title, detail = tr("Model") if step.calls else tr("Answer"), "" if step.reply.text else tr("empty")
            yield self._text_row("text", Header(Part.MODEL, title, "", detail, cut), step.reply.text)
        for call in step.calls:
            header = Header(Part.MODEL, tr("Call"), call.name, badges=_call_badges(call, view.trajectory.run.is_live))
            ran_with = call.executed_arguments or call.arguments
            spans = partial(_arguments, call.arguments, ran_with)
            yield self.cards.card_row(("call", call.id), header, ran_with, spans)
            if call.result:
                yield self._result_row(view, call, call.result)

    def _draft_rows(self, view: StepView, step: Step) -> Iterator[Row]:
        draft, is_live = view.trajectory.draft, view.trajectory.run.is_live
        if is_live:
            tail = "\n".join(draft[-_DRAFT_CHARACTERS:].split("\n")[-_DRAFT_LINES:])
            header = Header(Part.MODEL, tr("Model"), badges=((tr("streaming") if draft else tr("waiting"), "accent"),))
            yield self._text_row("draft", header, tail if tail == draft else "… " + tail)
        elif draft or not step.attempts:
            yield self._text_row(
                "draft", Header(Part.MODEL, tr("Model"), badges=((tr("unfinished"), "warning"),)), draft
            )

    def _result_row(self, view: StepView, call: ToolCall, result: ToolResult) -> Row:
        detail = "" if call.seconds is None else wording.seconds(call.seconds)
        header = Header(Part.RESULTS, tr("Result"), call.name, detail, _result_badges(result))

        def equip(card: Card) -> None:
            whole = tr("Traceback") if result.outcome == "error" else tr("Full output")
            for name, text in ((whole, result.output), (tr("Printed"), result.printed)):
                if text:
                    card.add_link(name, partial(show_large_text, self, text))
                    card.add_command(name, partial(show_large_text, self, text))

        following = view.following
        for seen in reversed(following.blocks if following else ()):
            if following and seen.is_new and seen.block.kind is Kind.RESULT and seen.block.call_id == call.call_id:
                if seen.before_edit is not None:
                    header = replace(header, badges=(*header.badges, (tr("edited"), "accent")))
                pending = pending_changes(self._editor, following).get(seen.block.id)
                moved = partial(self.result_edited.emit, following.step)
                return block_row(self.cards, self._editor, following, seen, header, pending, equip, moved)
        return self.cards.card_row(
            ("result", call.id), header, result.text, lambda: plain(readable(result.text)), equip
        )

    def _keep_draft(self, text: str) -> None:
        if self._view:
            self._drafts[self._view.trajectory.run.id] = text

    def _send(self) -> None:
        if self._view and (text := self.follow_up.text().strip()):
            self._editor.follow_up(text, partial(self._drafts.pop, self._view.trajectory.run.id, None))


def _place(view: StepView) -> tuple[str, int]:
    return view.trajectory.run.id, view.context.step


def _arguments(proposed: str, executed: str) -> list[Span]:
    return word_diff(readable(proposed), readable(executed))


def _figures(step: Step) -> str:
    figures = [wording.model_name(step.model)]
    if step.seconds is not None:
        figures.append(wording.seconds(step.seconds))
    if step.usage.output is not None:
        figures.append(tr("{0:,} tokens out").format(step.usage.output))
    if step.cost is not None:
        figures.append(wording.dollars(step.cost))
    return " · ".join(figures)


def _call_badges(call: ToolCall, is_live: bool) -> Badges:
    badges: list[tuple[str, Tone]] = []
    if (decision := call.decision) and decision.allows:
        who = {"rule": tr("allowed by rule"), "flag": tr("allowed by flag"), "earlier": tr("allowed for the run")}
        badges.append((who.get(decision.by, tr("approved")), "muted"))
        if decision.arguments is not None:
            badges.append((tr("arguments edited"), "accent"))
    if call.result is None and is_live:
        badges.append((tr("running"), "accent") if call.started_at else (tr("waiting"), "warning"))
    elif call.result is None:
        badges.append((tr("cut short") if call.started_at else tr("not run"), "warning"))
    return tuple(badges)


def _result_badges(result: ToolResult) -> Badges:
    badges: dict[str, tuple[str, Tone]] = {
        "error": (tr("error"), "bad"),
        "unknown_tool": (tr("unknown tool"), "bad"),
        "bad_arguments": (tr("bad arguments"), "bad"),
        "denied": (tr("denied"), "warning"),
        "not_run": (tr("not run"), "warning"),
        "answered": (tr("answered by a person"), "accent"),
    }
    return (badges[result.outcome],) if result.outcome in badges else ()
