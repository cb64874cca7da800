"""The least that an agent can do over httpx, with no record: bare_loop.py MATERIAL"""

import json
import os
import sys
import time
from pathlib import Path

import httpx

sys.path.insert(0, str(Path(__file__).parents[1]))

from workload.agent import goes_on, opening

material = json.loads(Path(sys.argv[1]).read_text())
request, asked = opening(material), []
with httpx.Client(base_url=os.environ["OPENAI_BASE_URL"], trust_env=False) as client:
    while True:
        asked.append(time.perf_counter())
        if not goes_on(
            request, client.post("chat/completions", json=request).json()["choices"][0]["message"], material
        ):
            break
print(json.dumps({"calls": len(asked), "ms": 1000 * (asked[-1] - asked[0]) / (len(asked) - 1)}))
