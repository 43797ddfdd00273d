"""What each provider needs, as data. To add a provider, add a line to `PRESETS`."""

from __future__ import annotations

import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

Body = Mapping[str, Any]

MODEL_ARGUMENT = "{model}"
"""Stands for the model's name in the arguments of a command."""

_NO_THINKING = {"chat_template_kwargs": {"enable_thinking": False}}
_LOW_TEMPERATURE = {"temperature": 0.2}
_OPENAI_REASONING: tuple[tuple[str, Body], ...] = (
    (r"-chat|^o1-(mini|preview)", {}),
    (r"^gpt-5-pro", {"reasoning_effort": "high"}),
    (r"^gpt-[\d.]+-pro", {"reasoning_effort": "medium"}),
    (r"^gpt-(5\.[5-9]|6-sol|[\d.]+-(luna|terra))", {"reasoning_effort": "none"}),
    (r"-astra|^gpt-(5(-|$)|6)|^o\d", {"reasoning_effort": "low"}),
)
_REASONS_BY_NAME = re.compile(r"reason|think|qwq|gpt-oss|magistral|\br1\b", re.IGNORECASE)
_REASONING_TOKENS = 4000
_SELF_HOSTED_TIMEOUT = 1200
_CLAUDE_REASONING = (
    (r"haiku-5", {"thinking": {"type": "disabled"}}),
    (r"sonnet-5-5", {"thinking": {"type": "between_tools"}}),
    (r"(sonnet|opus|fable)-5", {"output_config": {"effort": "low"}}),
)


@dataclass(frozen=True, slots=True)
class Preset:
    """One provider's address, wire format and defaults."""

    base_url: str = ""
    key_env: str = ""
    """The provider's conventional key variable. It is sent only to the provider's own address."""
    model: str = ""
    wire: Literal["openai", "anthropic"] = "openai"
    length_field: str = "max_tokens"
    body: Body = field(default_factory=dict)
    reasoning: tuple[tuple[str, Body], ...] = ()
    """Patterns of model names, each with the fields for the least reasoning that it takes."""
    context_tokens: int = 128_000
    concurrency: int = 8
    timeout: float = 180
    is_hosted: bool = True
    """Hosted models cost money and need a key."""
    prices: str = ""
    """The provider's id in genai-prices."""
    url_env: str = ""
    """Where the address is, for a provider that gives each customer their own."""


PRESETS = {
    "local": Preset(
        model="unsloth/gemma-4-E2B-it-GGUF/gemma-4-E2B-it-Q4_K_M.gguf"
        "@0314792d7f1f7e229411f620751375812bb9faf2",
        body=_NO_THINKING | _LOW_TEMPERATURE,
        context_tokens=4096,
        concurrency=1,  # on a CPU, more slots add no speed, and each reads the instructions anew
        is_hosted=False,
    ),
    "command": Preset(context_tokens=32_000, concurrency=4, timeout=300),
    "openai": Preset(
        "https://api.openai.com/v1",
        "OPENAI_API_KEY",
        "gpt-6-luna",
        length_field="max_completion_tokens",
        reasoning=_OPENAI_REASONING,
        prices="openai",
    ),
    "azure": Preset(
        "{}/openai/v1",
        "AZURE_OPENAI_API_KEY",
        "gpt-6-luna",
        length_field="max_completion_tokens",
        reasoning=_OPENAI_REASONING,
        prices="azure",
        url_env="AZURE_OPENAI_ENDPOINT",
    ),
    "anthropic": Preset(
        "https://api.anthropic.com",
        "ANTHROPIC_API_KEY",
        "claude-haiku-5-5",
        wire="anthropic",
        reasoning=_CLAUDE_REASONING,
        prices="anthropic",
    ),
    "gemini": Preset(
        "https://generativelanguage.googleapis.com/v1beta/openai",
        "GEMINI_API_KEY",
        "gemini-3.5-flash-lite",
        reasoning=(
            (r"^gemini-3\.5-flash-lite", {"reasoning_effort": "minimal"}),
            (r"^gemini-", {"reasoning_effort": "low"}),
        ),
        prices="google",
    ),
    "openrouter": Preset(
        "https://openrouter.ai/api/v1",
        "OPENROUTER_API_KEY",
        "upstage/solar-mini4",
        reasoning=((r"solar|gpt-6-luna|haiku-5", {"reasoning_effort": "none"}),),
        context_tokens=32_000,
        prices="openrouter",
    ),
    "upstage": Preset(
        "https://api.upstage.ai/v1",
        "UPSTAGE_API_KEY",
        "solar-pro4",
        reasoning=(("^solar-", {"reasoning_effort": "none"}),),
    ),
    "clova": Preset(
        "https://clovastudio.stream.ntruss.com/v1/openai",
        "CLOVASTUDIO_API_KEY",
        "HCX-005",
        length_field="max_completion_tokens",
        reasoning=((r"^HCX-007", {"reasoning_effort": "none"}),),
        context_tokens=4096,  # HCX-005 refuses a larger reply limit
    ),
    "ollama": Preset(
        "http://localhost:11434/v1",
        model="gemma4:e2b",
        body={"reasoning_effort": "none"} | _LOW_TEMPERATURE,
        context_tokens=4096,  # past this, Ollama drops the instructions without a word
        concurrency=1,
        is_hosted=False,
    ),
    "llama.cpp": Preset(
        "http://127.0.0.1:9931/v1",
        "LLAMA_API_KEY",
        "default",
        body=_NO_THINKING | _LOW_TEMPERATURE,
        context_tokens=4096,
        concurrency=4,
        is_hosted=False,
    ),
    "vllm": Preset(
        "http://localhost:8000/v1",
        "VLLM_API_KEY",
        "google/gemma-4-E2B-it",
        body=_NO_THINKING | _LOW_TEMPERATURE,
        context_tokens=8192,
        is_hosted=False,
    ),
}


@dataclass(frozen=True, slots=True)
class Model:
    """A preset with the user's choices applied."""

    provider: str
    name: str
    concurrency: int
    context_tokens: int
    timeout: float
    base_url: str = field(default="", repr=False)
    api_key_env: str = ""
    body: Body = field(default_factory=dict)
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    command: Sequence[str] = field(default=(), repr=False)
    folder: Path = Path()
    """What the path of a model file or a program is relative to."""
    reasoning_tokens: int = 0
    """Room for hidden reasoning, which counts against the limit on a reply's length."""

    @property
    def preset(self) -> Preset:
        return PRESETS[self.provider]

    @property
    def is_small(self) -> bool:
        """Small models mix up the lines of a long request, and learn more from examples."""
        may_be_small = bool(self.command) or not self.preset.is_hosted
        return may_be_small and self.context_tokens <= 4096

    @property
    def segment_tokens(self) -> int:
        """A longer segment is split."""
        return min(self.context_tokens // 10, 2000)

    @property
    def batch_tokens(self) -> int:
        """The most English in a request of several segments."""
        return 60 if self.is_small else min(self.context_tokens // 8, 2400)

    def named(self, name: str) -> Model:
        """Give another model of the same server."""
        other = replace(self, name=name, reasoning_tokens=0)
        return other.with_reasoning() if _reasons(other) else other

    @property
    def takes_a_name(self) -> bool:
        """False for a command that would run the same whichever model was named."""
        return not self.command or any(MODEL_ARGUMENT in each for each in self.command[1:])

    def for_files(self) -> Model:
        """Give the model to name in a batch file, which has OpenAI's format."""
        if self.preset.wire != "openai":  # nothing there turns its reasoning off
            return replace(self, provider="openai").with_reasoning()
        if self.preset.base_url:
            return self
        is_named = self.command and self.name != _name_of(self.command)
        return choose_model("openai", name=self.name if is_named else None)

    def with_reasoning(self) -> Model:
        return replace(self, reasoning_tokens=_REASONING_TOKENS)

    def extra_fields(self) -> dict[str, Any]:
        rules = self.preset.reasoning
        reasoning = next((body for pattern, body in rules if re.search(pattern, self.name)), {})
        return {**self.preset.body, **reasoning, **self.body}


def choose_model(provider: str, **choices: Any) -> Model:
    """Fill in from the preset whatever the user left out.

    >>> choose_model("ollama", name="qwen3.5").context_tokens
    4096
    """
    preset = PRESETS[provider]
    defaults: dict[str, Any] = {
        "name": preset.model,
        "concurrency": preset.concurrency,
        "context_tokens": preset.context_tokens,
        "timeout": preset.timeout if preset.is_hosted else _SELF_HOSTED_TIMEOUT,
    }
    model = Model(provider, **defaults | {k: v for k, v in choices.items() if v is not None})
    return model.named(model.name or _name_of(model.command))


def _name_of(command: Sequence[str]) -> str:
    """Tell two uses of a program apart without showing their arguments, which may hold a key."""
    return f"{Path(command[0]).name}#{zlib.crc32(repr(command).encode()) % 0x10000:04x}"


def _reasons(model: Model) -> bool:
    """Judge by what the request asks for, and else by the name. A reply may still show more."""
    fields = model.extra_fields()
    if effort := fields.get("reasoning_effort"):
        return bool(effort != "none")
    if isinstance(thinking := fields.get("thinking"), Mapping):
        return thinking.get("type") not in ("disabled", "between_tools")
    asks_for_it = fields.get("output_config") or fields.get("reasoning")
    return bool(asks_for_it or _REASONS_BY_NAME.search(model.name))
