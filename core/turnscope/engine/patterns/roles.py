"""The stages that come with the patterns, as they are until an agent file says otherwise."""

from turnscope.trajectory.patterns import CORRECTOR, Stage

_THINKING = {
    "router": "Choose the route that suits the request above.",
    "combiner": "Combine the results above into one answer to the task. Reply with that answer only.",
    "orchestrator": "Split the task above into a few subtasks that do not depend on each other. Do not do them.",
    "evaluator": "Judge the work above against the task. Say briefly what is wrong or missing.",
    "planner": "Write a short plan for what is left of the task above. Do not carry it out.",
    "reflector": "That attempt failed. Write a note to yourself, in a sentence or two, on what to do differently.",
    "thinker": "Write the next step of reasoning towards solving the task, and only that step.",
    "solver": "Finish the reasoning above, and give the answer to the task.",
    "reviewer": "Review the proposal above, which someone else wrote. Look for mistakes and omissions.",
}
_ACTING = {
    "worker": "Do your subtask only, and reply with its result.",
    "optimiser": "Write your best answer to the task, using any feedback above. Reply with the answer only.",
    "executor": "Carry out that one item of the plan, and reply with its result.",
    "actor": "Do the task, heeding any notes above. Reply with the answer only.",
    "proposer": "Propose an answer to the task, meeting any review above. Reply with the proposal only.",
    CORRECTOR: "Reply with the corrected answer only.",
}
ROLES = {
    name: Stage(name=name, prompt=prompt, tools=["*"] if name in _ACTING else [])
    for name, prompt in (_THINKING | _ACTING).items()
}
