"""A Chat Completions server that answers at once. The model "pages-N" asks for a page N - 1 times, then ends."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def message_for(request):
    read = sum(each["role"] == "tool" for each in request["messages"])
    if read + 1 >= int(request["model"].rpartition("-")[2]):
        return {"role": "assistant", "content": "That was the last page."}, "stop"
    function = {"name": "read_0", "arguments": json.dumps({"page": read})}
    call = {"index": 0, "id": f"call_{read:06}", "type": "function", "function": function}
    return {"role": "assistant", "content": None, "tool_calls": [call]}, "tool_calls"


def reply_to(body):
    request = json.loads(body)
    message, reason = message_for(request)
    usage = {"prompt_tokens": len(body) // 4, "completion_tokens": 20, "total_tokens": len(body) // 4 + 20}
    common = {"id": f"reply-{len(body)}", "created": 0, "model": request["model"]}
    if not request.get("stream"):
        choices = [{"index": 0, "message": message, "finish_reason": reason}]
        return "application/json", json.dumps(
            common | {"object": "chat.completion", "choices": choices, "usage": usage}
        )
    chunks = [
        {"choices": [{"index": 0, "delta": message, "finish_reason": None}]},
        {"choices": [{"index": 0, "delta": {}, "finish_reason": reason}]},
        {"choices": [], "usage": usage},
    ]
    events = [json.dumps(common | {"object": "chat.completion.chunk"} | each) for each in chunks]
    return "text/event-stream", "".join(f"data: {each}\n\n" for each in (*events, "[DONE]"))


class Provider(BaseHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

    def do_POST(self):
        kind, reply = reply_to(self.rfile.read(int(self.headers["content-length"])))
        self.send_response_only(200)
        self.send_header("content-type", kind)
        self.send_header("content-length", len(reply))
        self.end_headers()
        self.wfile.write(reply.encode())


if __name__ == "__main__":
    server = ThreadingHTTPServer(("127.0.0.1", 0), Provider)
    print(f"http://127.0.0.1:{server.server_port}/v1", flush=True)
    server.serve_forever()
