"""A request's parameters, wherever a Pender client puts them: in the query, in a form or in JSON."""

import re
from typing import Annotated, Any
from urllib.parse import parse_qsl

import msgspec
from fastapi import Depends, Request
from starlette.datastructures import ImmutableMultiDict

from artsdata_assets.link_previews.codes import Code, RefusalError

MAX_BODY_BYTES = 2_000_000
MAX_URLS = 1000
MAX_ARCHIVERS = 10
# A comma also occurs inside URLs, as in those of maps and images.
BETWEEN_FULL_URLS = re.compile(r",(?=https?:|www\.|[^,]*\s)", re.IGNORECASE)

Scalar = str | int | bool


class Parameters:
    def __init__(self, pairs: list[tuple[str, str]], arrays: dict[str, list[str]]) -> None:
        self._values = ImmutableMultiDict(pairs)
        self._arrays = arrays | {name[:-2]: self._values.getlist(name) for name in self._values if name.endswith("[]")}

    def text(self, name: str) -> str:
        value = self.optional(name)
        if not value.strip():
            raise _missing(name)
        return value

    def optional(self, name: str) -> str:
        return self._values.get(name, "")

    @property
    def refresh(self) -> bool:
        return self.optional("refresh").lower() in ("1", "true")

    @property
    def archivers(self) -> list[str]:
        given = self._arrays.get("archivers", []) + self._values.getlist("archivers")
        names = dict.fromkeys(name for value in given for name in re.findall(r"[^,\s]+", value.lower()))
        if len(names) > MAX_ARCHIVERS or any(len(name) > 50 for name in names):
            raise RefusalError(Code.INVALID_VALUE, "archivers must list some of those that /api/about names.")
        return [] if "none" in names else list(names)

    def urls(self, *, separator: str) -> list[str]:
        """Returns the URLs given. A text is split on the separator, and the items of an array are taken whole."""
        listed = [url for value in self._values.getlist("url") for url in _split(value.strip(), separator)]
        urls = list(dict.fromkeys(url.strip() for url in self._arrays.get("url", []) + listed if url.strip()))
        if len(urls) > MAX_URLS:
            raise RefusalError(Code.INVALID_VALUE, f"A request takes {MAX_URLS} URLs at most.")
        if not urls:
            raise _missing("url")
        return urls


async def _read(request: Request) -> Parameters:
    pairs, arrays = request.query_params.multi_items(), {}
    body = await _body(request)
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if body and media_type.endswith("json"):
        for name, value in _decode(body).items():
            if isinstance(value, list):
                arrays[name] = value
            elif value is not None:
                pairs.append((name, str(value)))
    elif media_type == "application/sparql-query":
        pairs.append(("query", body.decode(errors="replace")))
    elif media_type in ("application/x-www-form-urlencoded", ""):
        pairs += parse_qsl(body.decode(errors="replace"))
    elif body:
        raise RefusalError(Code.INVALID_VALUE, "Send the parameters in the query, as a URL-encoded form, or as JSON.")
    return Parameters(pairs, arrays)


Given = Annotated[Parameters, Depends(_read)]


async def _body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY_BYTES:
            raise RefusalError(Code.INVALID_VALUE, f"The request is over the limit of {MAX_BODY_BYTES // 10**6} MB.")
    return bytes(body)


def _decode(body: bytes) -> dict[str, Scalar | list[str] | None]:
    try:
        return msgspec.json.decode(body, type=dict[str, Scalar | list[str] | None])
    except (msgspec.MsgspecError, UnicodeError):
        raise RefusalError(Code.INVALID_VALUE, "The body must be a JSON object of texts and lists of texts.") from None


def _split(value: str, separator: str) -> list[str]:
    if separator == "," and value.lower().startswith(("http://", "https://")):
        return BETWEEN_FULL_URLS.split(value)
    return value.split(separator)


def _missing(name: str) -> RefusalError:
    return RefusalError(Code.MISSING_PARAMETERS, f"Parameters missing: {name}")


def in_query(required: str, **descriptions: str) -> dict[str, Any]:
    """Describes parameters for the OpenAPI page, which cannot see those that `Given` reads."""
    return {
        "parameters": [
            {
                "name": name,
                "in": "query",
                "required": name == required,
                "description": said,
                "schema": {"type": "string"},
            }
            for name, said in descriptions.items()
        ]
    }


def in_body(required: str, **descriptions: str) -> dict[str, Any]:
    properties = {name: {"type": "string", "description": said} for name, said in descriptions.items()}
    content = {"schema": {"type": "object", "properties": properties, "required": [required]}}
    media_types = "application/json", "application/x-www-form-urlencoded"
    return {"requestBody": {"required": True, "content": dict.fromkeys(media_types, content)}}
