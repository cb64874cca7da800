"""The edits made to a run since its last re-run."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from turnscope.analysis.context import Context
from turnscope.trajectory.blocks import Block
from turnscope.trajectory.edits import AddMessage, AppliedEdit, ChangeModel, Edit, PutBack, ReplaceText
from turnscope.trajectory.models import Model


class _Made(NamedTuple):
    applied: AppliedEdit
    """An added or returned message's `before` is the block that it follows."""
    context: Context


@dataclass
class PendingEdits:
    _made: list[_Made] = field(default_factory=list)
    _undo: list[list[_Made]] = field(default_factory=list)

    @property
    def edits(self) -> list[AppliedEdit]:
        return [made.applied for made in self._made]

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def model(self) -> Model | None:
        return next((each.edit.model for each in self.edits if isinstance(each.edit, ChangeModel)), None)

    def as_edits(self) -> list[Edit]:
        return [applied.edit for applied in self.edits]

    def step(self, shown: Context) -> int:
        """Where to fork: the earliest step, of the one on show and those edited, that holds every edited block."""
        return _earliest(self._made, shown) or shown.step

    def moved_to_later(self, step: int) -> list[AppliedEdit]:
        return [made.applied for made in self._made if made.context.step < step]

    def add(self, context: Context, edit: Edit, block: Block | None = None) -> bool:
        """False if no one request holds both this block and the ones already edited."""
        applied = AppliedEdit(edit=edit, before=block)
        made = [earlier for earlier in self._made if not _replaces(applied, earlier.applied)]
        if not (isinstance(edit, ReplaceText) and block and block.text == edit.text):
            made.append(_Made(applied, context))
        if _earliest(made, context) is None:
            return False
        self._become(made)
        return True

    def replace(self, old: AppliedEdit, edit: Edit | None) -> None:
        """Rewrite an edit, or with None take it back."""
        kept = []
        for made in self._made:
            if made.applied is not old and not _replaces(old, made.applied):
                kept.append(made)
            elif edit:
                kept.append(_Made(AppliedEdit(edit=edit, before=old.before), made.context))
        self._become(kept)

    def undo(self) -> None:
        if self._undo:
            self._made = self._undo.pop()

    def _become(self, made: list[_Made]) -> None:
        self._undo.append(self._made)
        self._made = made


def _earliest(made: Sequence[_Made], shown: Context) -> int | None:
    needed = {each.applied.before for each in made if each.applied.before}
    returning = [each.applied.edit.blocks for each in made if isinstance(each.applied.edit, PutBack)]
    for context in sorted([shown, *(each.context for each in made)], key=lambda context: context.step):
        lacks_them = all(turn in context.ghosts for turn in returning)
        if lacks_them and (not needed or needed <= {seen.block for seen in context.blocks}):
            return context.step
    return None


def _replaces(new: AppliedEdit, old: AppliedEdit) -> bool:
    if isinstance(new.edit, AddMessage | PutBack) or isinstance(old.edit, AddMessage | PutBack):
        return False
    return new.before == old.before if new.before else type(new.edit) is type(old.edit)
