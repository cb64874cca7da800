"""Turns that were dropped from the context, with a way to put each back."""

from collections.abc import Sequence

from turnscope.analysis.context import Context
from turnscope.trajectory.blocks import Block, Kind, Part
from turnscope.trajectory.edits import PutBack
from turnscope_gui import wording
from turnscope_gui.editing.editor import RunEditor
from turnscope_gui.i18n import tr
from turnscope_gui.widgets.basics import Tone
from turnscope_gui.widgets.card import Card, Header
from turnscope_gui.widgets.card_list import CardList
from turnscope_gui.widgets.large_text import show_large_text
from turnscope_gui.widgets.virtual_list import Row


def place_of_ghosts(context: Context) -> Block | None:
    """The block after which they stood: the last before the model first speaks."""
    blocks = [seen.block for seen in context.blocks]
    first_reply = next((at for at, block in enumerate(blocks) if block.part is Part.MODEL), len(blocks))
    return blocks[first_reply - 1] if first_reply else None


def ghost_row(cards: CardList, editor: RunEditor, context: Context, place: int, after: Block | None) -> Row:
    turn = context.ghosts[place]
    edit = PutBack(blocks=turn, after=after.id if after else None)
    pending = next((each for each in editor.pending.edits if each.edit == edit), None)

    def equip(card: Card) -> None:
        name = tr("Undo") if pending else tr("Put it back")

        def act() -> None:
            editor.take_back(pending) if pending else editor.add(context, edit, after)

        for text, action in ((tr("Read"), lambda: show_large_text(cards, _spelt_out(turn))), (name, act)):
            card.add_link(text, action)
            card.add_command(text, action)

    badge: tuple[str, Tone] = (tr("will be put back"), "accent") if pending else (tr("dropped"), "muted")
    title = wording.part_name(turn[0].part)
    header = Header(turn[0].part, title, "", wording.turn_line(turn), (badge,), is_ghost=True)
    return cards.card_row(("ghost", place), header, equip=equip, state=context.step)


def _spelt_out(turn: Sequence[Block]) -> str:
    return "\n\n".join(
        f"{wording.kind_name(block.kind)} {block.name or ''}\n{'' if block.kind is Kind.IMAGE else block.text}"
        for block in turn
    )
