"""Editing a Responses request, in which a reasoning item and the item after it stand or fall together."""

from itertools import pairwise
from typing import Any

from turnscope.protocols.base import same_server
from turnscope.protocols.call_ids import PORTABLE, fitted_id
from turnscope.protocols.editor import Editor
from turnscope.protocols.native import Path, as_text, objects, value_at
from turnscope.protocols.openai_responses import items
from turnscope.protocols.wording import counted
from turnscope.trajectory.base import Json
from turnscope.trajectory.blocks import Block, Kind
from turnscope.trajectory.models import Model


class ResponsesEditor(Editor):
    def _replace(self, block: Block, path: Path, text: str) -> None:
        target = value_at(self.body, path)
        if block.kind is Kind.TOOL:
            target["description"] = text
        elif block.kind is Kind.CALL:
            field = items.arguments_field(target)
            target[field] = text if isinstance(target.get(field, ""), str) else self._arguments(block, text)
        elif block.kind is Kind.RESULT:
            self._set_content((*path, "output"), text, "input_text")
        elif block.kind is Kind.REASONING:
            target["content"] = [{"type": "reasoning_text", "text": text}]
        else:
            self._set_text(path, text)

    def _survives(self, item: Json) -> bool:
        if item.get("output") == []:
            item["output"] = ""
        return items.is_output(item) or bool(item.get("content"))

    def _continues_turn(self, index: int) -> bool:
        both_models = index > 0 and all(map(items.is_models, self.history[index - 1 : index + 1]))
        return both_models or super()._continues_turn(index)

    def _leave(self, earlier: Model) -> None:
        if same_server(earlier, self.model):
            return
        sealed = [item for item in self.history if items.type_of(item) == "reasoning"]
        held = [item for item in self.history if items.is_server_item(item) or items.type_of(item) == "item_reference"]
        self.history = items.without_reasoning([item for item in self.history if item not in held])
        for item in objects(self.history):
            if item.get("call_id"):
                item["call_id"] = fitted_id(as_text(item["call_id"]), PORTABLE)
        for lost, noun in ((sealed, "reasoning item"), (held, "provider-held item")):
            if lost:
                self.notices.append(f"The new server cannot read {counted(len(lost), noun)}, now removed.")

    def _settle(self) -> None:
        follower = {id(item): after for item, after in pairwise([*self._original, None])}
        kept: list[Any] = []
        orphans = 0
        for item in reversed(self.history):
            if items.type_of(item) == "reasoning" and follower[id(item)] is not (kept[-1] if kept else None):
                orphans += 1
            else:
                kept.append(item)
        if orphans:
            self.notices.append(
                f"Reasoning is removed with the item that it led to, as Responses requires: {counted(orphans, 'item')}."
            )
        loose = self._led_by_lost_reasoning({id(item) for item in kept})
        self.history = [items.detached(item) if id(item) in loose else item for item in reversed(kept)]

    def _led_by_lost_reasoning(self, kept: set[int]) -> set[int]:
        loose: set[int] = set()
        is_lost = False
        for item in self._original:
            if items.type_of(item) == "reasoning":
                is_lost = id(item) not in kept
            elif not items.is_models(item):
                is_lost = False
            elif is_lost:
                loose.add(id(item))
        return loose
