"""Where a model's requests go, and with which key."""

from __future__ import annotations

import ipaddress
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from mkdocs_ko_translate.errors import RunStoppedError
from mkdocs_ko_translate.llm.presets import Model

_SHORTEST_SECRET = 6  # hiding a key such as `x` would only garble messages
_SHORTEST_REAL_KEY = 16  # a placeholder, such as `ollama`, may well be a word of the page


class Secrets:
    """Keys, which stay out of messages and out of what is stored."""

    def __init__(self, keys: Iterable[str]) -> None:
        self._keys = [key for key in keys if len(key) >= _SHORTEST_SECRET]

    @classmethod
    def in_environment(cls) -> Secrets:
        is_secret = re.compile("KEY|TOKEN|SECRET|PASSWORD", re.IGNORECASE).search
        return cls(value.strip() for name, value in os.environ.items() if is_secret(name))

    def redact(self, message: str) -> str:
        for key in self._keys:
            message = message.replace(key, "[key]")
        return message

    def are_in(self, reply: str, request: object) -> bool:
        """Say whether a reply quotes a key that it was not given to translate."""
        quoted = (key for key in self._keys if len(key) >= _SHORTEST_REAL_KEY and key in reply)
        return any(key not in str(request) for key in quoted)


@dataclass(slots=True, frozen=True)
class Endpoint:
    """A server's address and key."""

    base_url: str = field(repr=False)
    key: str = field(default="", repr=False)

    @property
    def host(self) -> str:
        """Safe to print: no credentials, path or query."""
        return urlsplit(self.base_url).netloc.rpartition("@")[2]

    @property
    def is_loopback(self) -> bool:
        name = urlsplit(self.base_url).hostname or ""
        try:
            address = ipaddress.ip_address(name)
        except ValueError:
            return name.rpartition(".")[2] == "localhost"
        return address.is_loopback or address.is_unspecified

    def secrets(self, model: Model) -> Secrets:
        address = urlsplit(self.base_url)
        keys = [self.key, address.password or ""]
        parameters = re.findall("([^&=]+)=([^&]*)", address.query)  # as sent, and so as echoed
        for name, value in [*model.headers.items(), *parameters]:
            if re.search("key|auth|token|secret", name, re.IGNORECASE):
                keys += value.split()[-1:]  # without a scheme, such as Bearer
        return Secrets(keys)


def endpoint_for(model: Model) -> Endpoint:
    preset = model.preset
    variable = model.api_key_env or ("" if model.base_url else preset.key_env)
    key = os.environ.get(variable, "").strip() if variable else ""
    if variable and not key and (model.api_key_env or preset.is_hosted):
        raise RunStoppedError(f"There is no API key: set the environment variable {variable}.")
    if not re.fullmatch(r"[!-~]*", key):
        raise RunStoppedError(f"The API key in {variable} has a space or a non-ASCII character.")
    if model.base_url or not preset.url_env:
        return Endpoint(model.base_url or preset.base_url, key)
    if not (address := os.environ.get(preset.url_env, "").strip()):
        raise RunStoppedError(f"There is no address: set {preset.url_env}, or `base_url`.")
    return Endpoint(preset.base_url.format(re.sub(r"(/openai(/v1)?)?/*$", "", address)), key)
