"""Reaching the last request in a file of flows: mitmproxy_reader.py FLOWS"""

import json
import sys
import time
from collections import deque
from pathlib import Path

from mitmproxy.io import FlowReader

began = time.perf_counter()
with Path(sys.argv[1]).open("rb") as flows:
    body = deque(FlowReader(flows).stream(), maxlen=1)[0].request.content
print(json.dumps({"ms": 1000 * (time.perf_counter() - began), "bytes": len(body)}))
