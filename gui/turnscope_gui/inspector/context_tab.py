"""What the model saw: every block of the request, in order. It is also where they are edited."""

from collections.abc import Callable, Sequence
from itertools import groupby

from PySide6.QtCore import Qt

from turnscope.analysis.context import Context, SeenBlock
from turnscope.trajectory.blocks import Block, Kind, Part
from turnscope.trajectory.edits import AddMessage, AppliedEdit, SetSystem
from turnscope_gui import wording
from turnscope_gui.editing.editor import RunEditor
from turnscope_gui.i18n import tr
from turnscope_gui.inspector.block_cards import block_header, block_row, pending_changes, token_figure
from turnscope_gui.widgets.card import Card, Header
from turnscope_gui.widgets.card_list import CardList
from turnscope_gui.widgets.text_view import plain
from turnscope_gui.widgets.virtual_list import Row

_FEWEST_FOLDED = 7
_ADDED_PARTS = {"user": Part.USER, "system": Part.SYSTEM, "model": Part.MODEL}


class ContextTab(CardList):
    def __init__(self, editor: RunEditor) -> None:
        super().__init__(tr("What the model saw"))
        self._editor = editor
        self._context: Context | None = None
        self._newer: Context | None = None
        self._opened: set[str] = set()
        editor.changed.connect(self._rebuild)
        self.editing_ended.connect(self._catch_up, Qt.ConnectionType.QueuedConnection)

    def present(self, context: Context | None) -> None:
        self._context, self._newer = context, None
        self.set_rows([])
        self._rebuild(reveal_new=True)

    def refresh(self, context: Context) -> None:
        """The same request, whose figures may have changed. It keeps its place, and waits for any editing."""
        if self._context and self._context.tokens != context.tokens:
            self._newer = context
            self._catch_up()

    def _catch_up(self) -> None:
        if self._newer and not self.is_editing:
            self._context, self._newer = self._newer, None
            self._rebuild()

    def _rebuild(self, *, reveal_new: bool = False) -> None:
        if (context := self._context) is None:
            return
        changes = pending_changes(self._editor, context)
        added = self._added_messages(context)

        def group(seen: SeenBlock) -> str | None:
            if seen.block.part is Part.TOOLS:
                return "tools"
            stands_out = (
                seen.is_new or seen.before_edit is not None or seen.block.id in changes or seen.block.id in added
            )
            return None if stands_out or seen.block.part in (Part.SYSTEM, Part.USER) else "earlier"

        rows = self._system_rows(context)
        new: list[int] = []
        for name, grouped in groupby(context.blocks, group):
            members = list(grouped)
            if name == "tools" or (name and len(members) >= _FEWEST_FOLDED):
                rows.append(self._fold_row(name, members, context))
                if name not in self._opened:
                    members = [s for s in members if s.block.id in changes or s.before_edit is not None]
            for seen in members:
                if seen.is_new and context.step > 1:
                    new.append(len(rows))
                header, pending = block_header(seen, context), changes.get(seen.block.id)
                rows.append(block_row(self, self._editor, context, seen, header, pending, self._adds_after(seen.block)))
                rows += map(self._added_row, added.pop(seen.block.id, ()))
        rows += (self._added_row(applied) for rest in added.values() for applied in rest)
        add = Header(None, "+", detail=tr("Add a message"))
        rows.append(self.card_row("add", add, equip=lambda card: card.on_click(self._editor.add_message)))
        self.set_rows(rows, reveal=new[-1] if new and reveal_new else None)

    def _adds_after(self, block: Block) -> Callable[[Card], None]:
        return lambda card: card.add_command(tr("Add a message after this…"), lambda: self._editor.add_message(block))

    def _added_messages(self, context: Context) -> dict[str, list[AppliedEdit]]:
        found: dict[str, list[AppliedEdit]] = {}
        for applied in self._editor.pending.edits:
            if isinstance(applied.edit, AddMessage) and any(s.block == applied.before for s in context.blocks):
                found.setdefault(applied.edit.after or "", []).append(applied)
        return found

    def _added_row(self, applied: AppliedEdit) -> Row:
        edit = applied.edit
        assert isinstance(edit, AddMessage | SetSystem)
        part = _ADDED_PARTS[edit.role] if isinstance(edit, AddMessage) else Part.SYSTEM

        def equip(card: Card) -> None:
            card.add_link(tr("Undo"), lambda: self._editor.replace(applied, None))
            card.on_edit(lambda text: self._editor.replace(applied, edit.model_copy(update={"text": text})))
            card.add_command(tr("Remove"), lambda: self._editor.replace(applied, None), Qt.Key.Key_Delete)

        header = Header(part, wording.part_name(part), badges=((tr("will be added"), "accent"),))
        return self.card_row(id(applied), header, edit.text, lambda: plain(edit.text), equip)

    def _system_rows(self, context: Context) -> list[Row]:
        """A request without a system prompt still offers the place for one."""
        if any(seen.block.kind is Kind.SYSTEM for seen in context.blocks):
            return []
        if pending := [each for each in self._editor.pending.edits if isinstance(each.edit, SetSystem)]:
            return [self._added_row(pending[0])]

        def equip(card: Card) -> None:
            card.on_edit(lambda text: self._editor.add(context, SetSystem(text=text)))

        return [self.card_row("no system", Header(None, tr("System"), detail=tr("none was sent")), equip=equip)]

    def _fold_row(self, name: str, members: Sequence[SeenBlock], context: Context) -> Row:
        arrow = "▾ " if name in self._opened else "▸ "
        figure = token_figure(sum(seen.tokens for seen in members), context)
        if name == "tools":
            names = ", ".join(seen.tool or "?" for seen in members[:30])
            header = Header(Part.TOOLS, arrow + wording.part_name(Part.TOOLS), "", names, (), *figure)
        else:
            title = arrow + tr("{0:,} earlier blocks").format(len(members))
            header = Header(Part.MODEL, title, "", tr("unchanged"), (), *figure)
        return self.card_row(
            (name, members[0].block.id), header, equip=lambda card: card.on_click(lambda: self._toggle(name))
        )

    def _toggle(self, name: str) -> None:
        self.commit_edits()
        self._opened ^= {name}
        self._rebuild()
