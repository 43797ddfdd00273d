"""Read an event stream as the one response that it adds up to. Some gateways send it unasked."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

# Such a gateway may call it JSON too, so the content decides.
_START = re.compile(rb"(?:\xef\xbb\xbf)?\s{0,100}(?:data|event|id|retry)?:")
_END = re.compile(rb'\ndata: ?(?:\[DONE\]|\{"type": ?"message_stop"\})\s*\Z')
_CUT_OFF = "length"


def is_stream(content: bytes | bytearray) -> bool:
    return bool(_START.match(content))


def has_ended(stream: bytes | bytearray) -> bool:
    """Say whether the last event has come, after which a server may keep the connection open."""
    return bool(_END.search(stream[-100:]))


def join_events(stream: bytes) -> dict[str, Any]:
    r"""Give the response in its usual form, or else the error that the stream reports.

    >>> join_events(b'data: {"choices": [{"delta": {"content": "Hi"}}]}\n\ndata: [DONE]')["choices"]
    [{'message': {'content': 'Hi'}, 'finish_reason': None}]
    """
    events = list(_events(stream))
    for event in events:
        if event.get("error"):
            return event
    # Where no event says why the reply stopped, only the last event shows that it is whole.
    reason = None if has_ended(stream) else _CUT_OFF
    is_anthropic = any(event.get("type") == "message_start" for event in events)
    try:
        return _anthropic(events, reason) if is_anthropic else _openai(events, reason)
    except (AttributeError, LookupError, TypeError):
        return {}  # a response with no reply


def _events(stream: bytes) -> Iterator[dict[str, Any]]:
    data = b""
    for line in stream.removeprefix(b"\xef\xbb\xbf").splitlines():
        if not line:
            data = b""
        elif line.startswith(b"data:"):
            data += line.removeprefix(b"data:")
            with suppress(ValueError, RecursionError):  # `[DONE]`, or it goes on in the next line
                event, data = json.loads(data), b""
                if isinstance(event, dict):
                    yield event


def _openai(events: Sequence[dict[str, Any]], reason: str | None) -> dict[str, Any]:
    choices = [choice for event in events for choice in event.get("choices") or ()]
    texts = defaultdict(list)
    for choice in choices:
        reason = choice.get("finish_reason") or reason
        for name, value in (choice.get("delta") or choice.get("message") or {}).items():
            if isinstance(value, str):
                texts[name].append(value)
    message = {name: "".join(pieces) for name, pieces in texts.items()}
    usage = next((event["usage"] for event in reversed(events) if event.get("usage")), None)
    last = choices[-1] | {"message": message, "finish_reason": reason}
    last.pop("delta", None)
    return {"choices": [last], "usage": usage}


def _anthropic(events: Sequence[dict[str, Any]], reason: str | None) -> dict[str, Any]:
    blocks = []
    usage: dict[str, Any] = {}
    for event in events:
        counts = event.get("message", event).get("usage") or {}
        usage |= {name: count for name, count in counts.items() if count}
        delta = event.get("delta") or event.get("content_block") or {}
        reason = delta.get("stop_reason") or reason
        blocks += [
            {"type": kind, kind: delta[kind]} for kind in ("text", "thinking") if kind in delta
        ]
    return {"content": blocks, "stop_reason": reason, "usage": usage}
