"""Build Attempt This Online (ATO) URLs, which encode the code, options and input of a run."""

import base64
import json
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import msgpack

ATO_URL_PREFIX = "https://ato.pxeger.com/run?1="
MAX_REQUEST_SIZE = 64 * 1024  # bytes; the ATO server's limit
RAW_DEFLATE_WBITS = -zlib.MAX_WBITS


class LinkUnavailableError(Exception):
    """No working link can be built. The message gives the reason."""


class AtoRun(NamedTuple):
    language: str  # ATO's language id
    options: Sequence[str]
    header: bytes
    code: bytes
    footer: bytes
    arguments: Sequence[str] = ()
    stdin: bytes = b""

    @property
    def program(self) -> bytes:
        """The contents of the file that ATO runs."""
        return b"\n".join(filter(None, [self.header, self.code, self.footer]))


def build_url(run: AtoRun) -> str:
    fields = [
        run.language,
        json.dumps(list(run.options)),
        *_encode_field(run.header),
        *_encode_field(run.code),
        *_encode_field(run.footer),
        json.dumps(list(run.arguments)),
        *_encode_field(run.stdin),
    ]
    compressed = zlib.compress(msgpack.packb(fields), level=9, wbits=RAW_DEFLATE_WBITS)
    return ATO_URL_PREFIX + base64.urlsafe_b64encode(compressed).decode().rstrip("=")


def get_request_size(run: AtoRun) -> int:
    """Return the size in bytes of ATO's request for `run`. Raise LinkUnavailableError if it is invalid."""
    if _encode_field(run.code)[1] != "utf-8":
        # The page resets the code's encoding to UTF-8 once it has loaded a link.
        raise LinkUnavailableError(
            "Attempt This Online cannot load code that is not UTF-8 or contains a carriage return"
        )
    request = {
        "language": run.language,
        "code": run.program,
        "input": run.stdin,
        "options": list(run.options),
        "arguments": list(run.arguments),
        "timeout": 60,
        "custom_runner": None,
    }
    try:
        return len(msgpack.packb(request))
    except UnicodeEncodeError:
        raise LinkUnavailableError(
            "a command-line argument contains a lone surrogate, which UTF-8 cannot encode"
        ) from None


def _encode_field(content: bytes) -> tuple[str, str]:
    """Return (text, encoding) for `content`. CR requires Base64, since a text area converts it to LF."""
    text = content.decode(errors="replace")
    if text.encode() == content and "\r" not in text:
        return text, "utf-8"
    return base64.b64encode(content).decode(), "base64"
