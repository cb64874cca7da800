"""An approval is a tool call that waits for a decision."""

from typing import Literal

from turnscope.trajectory.base import Frozen

Choice = Literal["allow", "allow_for_run", "answer", "deny", "stop"]
Decider = Literal["rule", "flag", "earlier", "window", "terminal", "script"]


class Decision(Frozen):
    choice: Choice
    arguments: str | None = None
    """With an allowing choice: JSON to run with, instead of what the model proposed."""
    text: str = ""
    """With `answer`: the result. With `deny`: the reason, which the model reads."""
    by: Decider = "script"

    @property
    def allows(self) -> bool:
        return self.choice in ("allow", "allow_for_run")


class Approval(Frozen):
    id: int
    run: str
    step: int
    tool: str
    arguments: str
    said: str
    """The text of the reply that asked for the call."""
    parameters: str
    """The tool's schema as JSON, against which edited arguments are checked."""
    may_have_run: bool = False
    """The call was under way when its run was cut short."""
