"""A model on loopback that speaks both wire formats. Its Korean is nonsense, word for word."""

import json
import re
import threading
import time
import zlib
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SYLLABLES = "강구금남덕돌민별복산솔숲온울정찬천춘풍한호흥"
QUESTION = re.compile(r"<q(\d+)>(.*?)</q>", re.DOTALL)
LINE = re.compile(r"<(p|li|td|h|alt)(\d+)>(.*)</\1>")
PAIR = re.compile(r"<(p|li|td|h|alt)(\d+)>(EN: .*\nKO: .*)</\1>")
_WORD = re.compile(
    r"`[^`]*`|<[^<>]*>|&#?\w+;|\w+(?:[._]\w+)+(?:\(\))?|\w+\(\)|\w*(?:\d|\w[A-Z])\w*|([A-Za-z']+)"
)


def pseudo_korean(text):
    """Replace each ordinary word, and glue a particle to each tag as Korean does."""

    def word(match):
        if not match[1]:
            return match[0]
        code = zlib.crc32(match[1].lower().encode())
        length = min(len(match[1]) // 2 + 1, 6)
        korean = "".join(SYLLABLES[(code >> 5 * n) % len(SYLLABLES)] for n in range(length))
        return re.sub(r"(.)\1{4,}", r"\1\1\1", korean)  # which the checker takes for a stutter

    return re.sub(r"(</b\d+>|/>|`) (?=[가-힣])", r"\1의 ", _WORD.sub(word, text))


@dataclass
class Call:
    path: str
    headers: dict
    body: dict
    at: float = field(default_factory=time.monotonic)

    @property
    def segments(self):
        return self.body["messages"][-1]["content"]

    @property
    def lines(self):
        return [match[3] for match in LINE.finditer(self.segments)]

    @property
    def pairs(self):
        """What a request to the editor gives it to read."""
        return [match[3] for match in PAIR.finditer(self.segments)]

    @property
    def questions(self):
        return [match[2] for match in QUESTION.finditer(self.segments)]

    @property
    def text(self):
        return json.dumps(self.body, ensure_ascii=False)


@dataclass
class Raw:
    """An HTTP answer given as it is. With status 0 the connection is dropped."""

    status: int
    body: object = ""
    headers: dict = field(default_factory=dict)


@dataclass
class Cut:
    text: str


class Model(ThreadingHTTPServer):
    """`korean` scripts single segments, `script` whole answers, one for each request, and `always`
    the rest. Requests to the editor are left to `editor`, which is scripted like `always`.

    `opinions` has what to say of any pair or question that contains the key, and `rewrites` the
    editor's Korean for it. Others get OK.
    """

    request_queue_size = 256

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.calls = []
        self.korean = {}
        self.opinions = {}
        self.rewrites = {}
        self.editor = None
        self.script = deque()
        self.always = None
        self.delay = 0.0
        self.in_flight = self.most_in_flight = 0
        self.lock = threading.Lock()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    @property
    def lines(self):
        return [line for call in self.calls for line in call.lines]

    @property
    def writes(self):
        """The requests that were not to the editor."""
        return [call for call in self.calls if not call.pairs]

    @property
    def pairs(self):
        return [pair for call in self.calls for pair in call.pairs]

    @property
    def questions(self):
        return [question for call in self.calls for question in call.questions]

    @property
    def heard(self):
        return "\n".join(call.text for call in self.calls)

    def translate(self, call, change=None):
        def line(match):
            scripted = self.korean.get(match[3])
            if isinstance(scripted, list):
                scripted = scripted.pop(0) if len(scripted) > 1 else scripted[0]
            text = pseudo_korean(match[3]) if scripted is None else scripted
            return f"<{match[1]}{match[2]}>{change(text) if change else text}</{match[1]}>"

        if not (call.questions or call.pairs):
            return LINE.sub(line, call.segments)
        said = [
            f"<{tag}{number}>{korean}</{tag}>"
            for tag, number, pair in PAIR.findall(call.segments)
            for key, korean in self.rewrites.items()
            if key in pair
        ]
        said += [
            f"{number}: {opinion}"
            for number, item in enumerate(call.questions or call.pairs, 1)
            for key, opinion in self.opinions.items()
            if key in item
        ]
        return "\n".join(said) or "OK"

    def answer(self, call):
        with self.lock:
            self.calls.append(call)
            if call.pairs:
                step = self.editor
            else:
                step = self.script.popleft() if self.script else self.always
            self.in_flight += 1
            self.most_in_flight = max(self.most_in_flight, self.in_flight)
        try:
            time.sleep(self.delay)
            result = step(call) if callable(step) else step
            return self.translate(call) if result is None else result
        finally:
            with self.lock:
                self.in_flight -= 1


def completion(call, reply):
    is_cut = isinstance(reply, Cut)
    text = reply.text if is_cut else reply
    used, made = len(call.text) // 4, len(text) // 2
    if call.path.endswith("/messages"):
        return {
            "content": [{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": text}],
            "stop_reason": "max_tokens" if is_cut else "end_turn",
            "usage": {"input_tokens": used, "output_tokens": made},
        }
    return {
        "choices": [
            {"message": {"content": text}, "finish_reason": "length" if is_cut else "stop"}
        ],
        "usage": {"prompt_tokens": used, "completion_tokens": made},
    }


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        call = Call(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        answer = self.server.answer(call)
        answer = answer if isinstance(answer, Raw) else Raw(200, completion(call, answer))
        if not answer.status:
            self.close_connection = True
            return
        content = (
            answer.body if isinstance(answer.body, str) else json.dumps(answer.body)
        ).encode()
        with suppress(ConnectionError):
            self.send_response(answer.status)
            for name, value in {
                "Content-Type": "application/json",
                "Content-Length": len(content),
                **answer.headers,
            }.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_):
        pass
