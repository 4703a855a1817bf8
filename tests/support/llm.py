"""An OpenAI-compatible server on loopback that says what a test tells it to.

with FakeLLM() as llm:
    llm.on("judge", lambda item: {"stance": "neither", "citations": []})   # a prompt with `$items`
    llm.on("caption", lambda call: {"text": "A dam."})                     # any other prompt
    llm.on("text", lambda call: f"Sample {call.body['seed']}.")            # replies in free text
    llm.script(Raw("not JSON"), Status(500))                               # the next replies, to anything
    Checker(sources, llm="fake", llm_url=llm.url)                          # or llm.settings(), llm.options
    assert len(llm.calls) == 2
"""

import json
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from corrobora.settings.llm import LLMSettings

# What a model that has nothing to add would say.
_NOTHING = {
    "extract": lambda item: {"claims": []},
    "plan": lambda item: {"programs": []},
    "rewrite": lambda item: {"question": "", "keywords": []},
    "judge": lambda item: {"citations": [], "stance": "neither"},
}


def citing(stance):
    """A judge that always takes this stance, and quotes the first passage correctly."""

    def judge(item):
        first = item["passages"][0]
        return {"stance": stance, "citations": [{"passage": first["id"], "quote": first["text"]}]}

    return judge


@dataclass
class Raw:
    """A completion with exactly this content."""

    content: str | None
    finish_reason: str = "stop"
    prompt_tokens: int | None = None


@dataclass
class Status:
    code: int
    body: object = field(default_factory=lambda: {"error": {"message": "Something went wrong."}})
    headers: dict = field(default_factory=dict)


@dataclass
class Call:
    body: dict
    headers: Message

    @property
    def text(self):
        """All the messages' words."""
        return "\n".join(part["text"] for part in self._parts() if part["type"] == "text")

    @property
    def images(self):
        return [part["image_url"]["url"] for part in self._parts() if part["type"] == "image_url"]

    @property
    def prompt(self):
        """The prompt's name, which is its schema's title; "text" when the reply is free text."""
        return next((one["title"] for one in self._values() if "properties" in one), "text")

    @property
    def items(self):
        """The inputs that share this call, or None."""
        return next((one for one in self._values() if isinstance(one, list) and "id" in one[0]), None)

    def _parts(self):
        for message in self.body["messages"]:
            content = message["content"]
            yield from [{"type": "text", "text": content}] if isinstance(content, str) else content

    def _values(self):
        for line in self.text.split("\n"):
            if line.startswith(('{"', '[{"')):
                with suppress(ValueError):
                    yield json.loads(line)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        call = Call(json.loads(self.rfile.read(int(self.headers["Content-Length"]))), self.headers)
        reply = self.server.answer(call) if self.path == "/v1/chat/completions" else Status(404)
        body = reply.body.encode() if isinstance(reply.body, str) else json.dumps(reply.body).encode()
        with suppress(OSError):
            self.send_response(reply.code)
            headers = {"Content-Type": "application/json", "Content-Length": len(body)} | reply.headers
            for name, value in headers.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass


class FakeLLM(ThreadingHTTPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.options = ["--llm", "fake", "--llm-url", self.url]
        self.calls = []
        self.intercept = lambda call: None
        """Sees each call first. What it returns, unless None, is the reply."""
        self._handlers = dict(_NOTHING)
        self._script = deque()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def on(self, prompt, handler):
        self._handlers[prompt] = handler

    def script(self, *replies):
        self._script.extend(replies)

    def settings(self, **others):
        return LLMSettings(**{"model": "fake", "url": self.url} | others)

    def asked(self, prompt):
        """Every item that was sent with this prompt."""
        return [item for call in self.calls if call.prompt == prompt for item in call.items]

    def answer(self, call):
        self.calls.append(call)
        reply = self.intercept(call) or (self._script.popleft() if self._script else self._handled(call))
        if isinstance(reply, Status):
            return reply
        if not isinstance(reply, Raw):
            reply = Raw(reply if isinstance(reply, str) else json.dumps(reply))
        choice = {
            "message": {"role": "assistant", "content": reply.content},
            "finish_reason": reply.finish_reason,
        }
        usage = {
            "prompt_tokens": reply.prompt_tokens or len(call.text) // 4,
            "completion_tokens": len(reply.content or "") // 4,
        }
        return Status(200, {"object": "chat.completion", "choices": [choice], "usage": usage})

    def _handled(self, call):
        handler = self._handlers.get(call.prompt)
        if handler is None:
            return Status(500, {"error": {"message": f"The test gave no answer for {call.prompt}."}})
        if call.items is None:
            return handler(call)
        return {"answers": [{"id": item["id"], **handler(item)} for item in call.items]}
