"""A loopback server that also applies a chat template and tokenizes, as llama.cpp does."""

import json
import re

from support.server import Raw, Server, _Handler


def prompt_of(request):
    tools = f"<tools>{json.dumps(request['tools'])}</tools>" if request.get("tools") else ""
    turns = []
    for message in request["messages"]:
        content = message["content"] or ""
        text = content if isinstance(content, str) else "\n".join(item["text"] for item in content)
        for call in message.get("tool_calls", ()):
            name, arguments = call["function"]["name"], json.loads(call["function"]["arguments"])
            text += f"<call>{json.dumps({'name': name, 'arguments': arguments}, separators=(',', ':'))}</call>"
        turns.append(f"<|{message['role']}|>{text.strip()}{tools if message['role'] == 'system' else ''}<|stop|>")
    return "".join(turns) + "<|assistant|>"


def pieces_of(prompt):
    """A character outside ASCII is cut into its bytes."""
    found = re.findall(rb"<\|\w+\|>| ?\w+|.", prompt.encode(), re.DOTALL)
    return [piece.decode() if piece.isascii() else list(piece) for piece in found]


class _LlamaHandler(_Handler):
    def do_POST(self):
        if self.path not in ("/apply-template", "/tokenize"):
            return super().do_POST()
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.asked.append((self.path, request, self.headers))
        if self.server.answer is not None:
            return self._send(self.server.answer)
        if self.path == "/apply-template":
            return self._send(Raw([json.dumps({"prompt": prompt_of(request)}).encode()]))
        tokens = [{"id": 0, "piece": piece} for piece in pieces_of(request["content"])]
        return self._send(Raw([json.dumps({"tokens": tokens}).encode()]))


class LlamaCpp(Server):
    def __init__(self):
        self.asked = []
        self.answer = None
        """What to send in place of a template or tokens."""
        super().__init__()
        self.RequestHandlerClass = _LlamaHandler
