"""The edits made to a run since its last re-run."""

from dataclasses import dataclass, field

from turnscope.analysis.context import Context
from turnscope.trajectory.agent import Model
from turnscope.trajectory.blocks import Block
from turnscope.trajectory.edits import AddMessage, AppliedEdit, ChangeModel, Edit, ReplaceText


@dataclass
class PendingEdits:
    """All of them apply to one request: the earliest, of those where an edit was made, that holds every block."""

    edits: list[AppliedEdit] = field(default_factory=list)
    """An added message's `before` is the block that it follows."""
    _context: Context | None = None
    _undo: list[tuple[list[AppliedEdit], Context | None]] = field(default_factory=list)

    @property
    def step(self) -> int | None:
        return self._context.step if self._context and self.edits else None

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def model(self) -> Model | None:
        return next((each.edit.model for each in self.edits if isinstance(each.edit, ChangeModel)), None)

    def as_edits(self) -> list[Edit]:
        return [applied.edit for applied in self.edits]

    def add(self, context: Context, edit: Edit, block: Block | None = None) -> bool:
        """False if no one request holds both this block and the ones already edited."""
        applied = AppliedEdit(edit=edit, before=block)
        edits = [earlier for earlier in self.edits if not _replaces(applied, earlier)]
        candidates = [context, self._context] if self._context and edits else [context]
        if not (isinstance(edit, ReplaceText) and block and block.text == edit.text):
            edits.append(applied)
        if block is None:  # A change of model says nothing about where to fork.
            candidates = candidates[-1:]
        for candidate in sorted(candidates, key=lambda each: each.step):
            blocks = {seen.block.id: seen.block for seen in candidate.blocks}
            if all(each.before is None or blocks.get(each.before.id) == each.before for each in edits):
                self._become(edits, candidate)
                return True
        return False

    def replace(self, old: AppliedEdit, edit: Edit | None) -> None:
        """Rewrite an edit, or with None take it back."""
        at = next(index for index, each in enumerate(self.edits) if each is old)
        new = [AppliedEdit(edit=edit, before=old.before)] if edit else []
        self._become(self.edits[:at] + new + self.edits[at + 1 :], self._context)

    def undo(self) -> None:
        if self._undo:
            self.edits, self._context = self._undo.pop()

    def _become(self, edits: list[AppliedEdit], context: Context | None) -> None:
        self._undo.append((self.edits, self._context))
        self.edits, self._context = edits, context


def _replaces(new: AppliedEdit, old: AppliedEdit) -> bool:
    if isinstance(new.edit, AddMessage) or isinstance(old.edit, AddMessage):
        return False
    return new.before == old.before if new.before else type(new.edit) is type(old.edit)
