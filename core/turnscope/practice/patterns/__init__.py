"""Models that play the parts of the loop patterns."""

from typing import Any

from turnscope.practice.patterns import arithmetic, help_desk, quoting, revising
from turnscope.practice.rules import PracticeModel

MODELS: dict[str, PracticeModel[Any]] = {
    "react": quoting.REACT,
    "chain": quoting.CHAIN,
    "routing": help_desk.ROUTING,
    "parallel": help_desk.PARALLEL,
    "orchestrator-workers": quoting.ORCHESTRATOR_WORKERS,
    "evaluator-optimiser": revising.EVALUATOR_OPTIMISER,
    "plan-and-execute": quoting.PLAN_AND_EXECUTE,
    "reflexion": revising.REFLEXION,
    "tree-of-thoughts": arithmetic.TREE_OF_THOUGHTS,
    "proposer-reviewer": revising.PROPOSER_REVIEWER,
    "workflow-tool": quoting.WORKFLOW_TOOL,
}
