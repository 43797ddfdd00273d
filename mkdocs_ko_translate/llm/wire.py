"""The two wire formats, OpenAI chat completions and Anthropic messages, and their errors."""

from __future__ import annotations

import json
import re
import textwrap
from dataclasses import dataclass
from itertools import cycle
from typing import Any

from mkdocs_ko_translate.errors import (
    EffortError,
    KoTranslateError,
    LengthFieldError,
    RejectedError,
    RunStoppedError,
    TransientError,
)
from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.llm.prompt import PROMPT_MARGIN, Prompt, Usage, expected_usage

ANTHROPIC_VERSION = "2026-10-21"
MAX_REPLY_BYTES = 2_000_000

_OUT_OF_MONEY = re.compile(
    r"insufficient_quota|billing_hard_limit|billing_error|credit.balance|spend_limit"
    r"|usage.limits?(?!\w)|usage_limit_|PerDay"
)
# OpenAI says "stop". Servers that imitate it have words of their own.
_NATURAL_ENDS = ("stop", "eos", "eos_token", "end", "end_turn")
_BAD_KEY = re.compile(r"invalid_api_key|API_KEY_INVALID|authentication_error")
_TOO_LONG_OR_REFUSED = re.compile(
    r"context.(?:length|size|window)|too (?:long|large)|content.(?:filter|policy)|flagged"
    r"|moderation|invalid_prompt",
    re.IGNORECASE,
)


@dataclass(slots=True, frozen=True)
class Reply:
    """What a model answered, and what it cost."""

    text: str
    is_complete: bool
    """False if the reply was cut off or refused."""
    usage: Usage | None
    has_reasoned: bool = False


def path_for(model: Model, base_url: str) -> str:
    if model.preset.wire == "anthropic":
        return re.sub(r"(/v1(/messages)?)?/*$", "", base_url) + "/v1/messages"
    return re.sub(r"(/chat/completions)?/*$", "", base_url) + "/chat/completions"


def reply_limit(model: Model, prompt: Prompt) -> int:
    expected = expected_usage(prompt)
    # Small tokenizers spend over twice our estimate on Korean. Far beyond that, a model is looping.
    limit = 3 * expected.reply + 50 + model.reasoning_tokens
    room = model.context_tokens - round(PROMPT_MARGIN * expected.prompt)
    return max(min(limit, room), expected.reply)


def request_body(model: Model, prompt: Prompt) -> dict[str, Any]:
    limit = reply_limit(model, prompt)
    roles = cycle(("user", "assistant"))
    messages = [
        {"role": role, "content": text} for role, text in zip(roles, prompt.turns, strict=False)
    ]
    body: dict[str, Any] = {"model": model.name, model.preset.length_field: limit}
    if model.preset.wire == "anthropic":
        body["system"] = [
            {"type": "text", "text": prompt.system, "cache_control": {"type": "ephemeral"}}
        ]
    else:
        messages.insert(0, {"role": "system", "content": prompt.system})
    body |= {"messages": messages, **model.extra_fields()}
    return {name: value for name, value in body.items() if value is not None}


def read_response(status: int, payload: Any) -> Reply:
    """Give the reply, or raise the error that says what to do next."""
    if isinstance(payload, list) and payload:  # Gemini wraps its errors so
        payload = payload[0]
    if status != 200 or not isinstance(payload, dict) or payload.get("error"):
        raise _error_for(status, payload)
    try:
        return _anthropic_reply(payload) if "content" in payload else _openai_reply(payload)
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise TransientError("the server's answer holds no reply") from error


def is_complete(choice: dict[str, Any]) -> bool:
    """Say whether the model itself ended a reply in OpenAI's format."""
    reason = choice.get("finish_reason")
    return reason is None or str(reason).lower() in _NATURAL_ENDS


def _openai_reply(payload: dict[str, Any]) -> Reply:
    choice = payload["choices"][0]
    if choice.get("error") or choice.get("finish_reason") == "error":
        raise _error_for(200, choice)
    usage = payload.get("usage") or {}
    sent, written = _count(usage, "prompt_tokens"), _count(usage, "completion_tokens")
    made = max(written, _count(usage, "total_tokens") - sent)  # Gemini counts thinking only there
    message = choice.get("message") or {}
    text = _text_of(message.get("content") or "")
    has_reasoned = bool(
        made > written
        or (usage.get("completion_tokens_details") or {}).get("reasoning_tokens")
        or message.get("reasoning")
        or message.get("reasoning_content")
        or text.lstrip().startswith("<think")
    )
    return Reply(text, is_complete(choice), _usage(sent, made), has_reasoned)


def _anthropic_reply(payload: dict[str, Any]) -> Reply:
    usage = payload.get("usage") or {}
    names = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
    sent, made = sum(_count(usage, name) for name in names), _count(usage, "output_tokens")
    has_ended = payload.get("stop_reason") in ("end_turn", None)
    content = payload["content"]
    has_reasoned = isinstance(content, list) and any("thinking" in block for block in content)
    return Reply(_text_of(content), has_ended, _usage(sent, made), has_reasoned)


def _count(usage: dict[str, Any], name: str) -> int:
    return int(usage.get(name) or 0)


def _usage(sent: int, made: int) -> Usage | None:
    return Usage(sent, made) if sent or made else None


def _text_of(content: Any) -> str:
    if isinstance(content, str):
        return content
    return "".join(block["text"] for block in content if block.get("type") == "text")


def _error_for(status: int, payload: Any) -> KoTranslateError:
    error = (payload.get("error") or payload) if isinstance(payload, dict) else payload
    details = json.dumps(error)
    if isinstance(error, dict):
        if status == 200 and isinstance(error.get("code"), int):  # OpenRouter
            status = error["code"]
        error = error.get("message") or details
    said = f"HTTP {status}: {textwrap.shorten(str(error or 'no message')[:2000], 300)}"
    if "in_flight_budget" in details:  # OpenRouter's 402 for too much at once
        return TransientError(said, throttled=True)
    if status == 402 or _OUT_OF_MONEY.search(details):
        return RunStoppedError(f"The account's quota or credit is used up ({said}).")
    if status == 401 or _BAD_KEY.search(details):
        return RunStoppedError(f"The API key is wrong or missing ({said}). Check `api_key_env`.")
    if status == 429:
        delay = re.search(r'"retryDelay": "(\d+(?:\.\d+)?)s"', details)
        return TransientError(said, wait=float(delay[1]) if delay else None, throttled=True)
    if status == 404 or "model_not_found" in details:
        return RunStoppedError(f"The model was not found ({said}). Check `model` and `base_url`.")
    if status in (400, 422) and re.search(r"max_(completion_)?tokens|in the completion", details):
        return LengthFieldError(said)
    if status == 413 or _TOO_LONG_OR_REFUSED.search(details):
        return RejectedError(said)
    if status in (200, 408, 409) or status >= 500:
        return TransientError(said)
    if 300 <= status < 400:
        return RunStoppedError(
            f"The server redirects (HTTP {status}). Set `base_url` to the final address."
        )
    is_about_effort = re.search("effort|reasoning|thinking", details, re.IGNORECASE)
    kind = EffortError if is_about_effort else RunStoppedError
    return kind(f"The server refused the request ({said}).")
