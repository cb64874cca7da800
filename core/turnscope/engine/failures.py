"""Why a model call failed, what to do about it, and whether trying again could help."""

import email.utils
import os
import time
from dataclasses import dataclass
from urllib.parse import urlsplit

import httpx

from turnscope.protocols.errors import is_html, server_message
from turnscope.trajectory.models import Model

_TRANSIENT = (408, 409, 429)


@dataclass
class ModelError(Exception):
    message: str
    transient: bool = False
    status: int | None = None
    body: bytes = b""
    retry_after: float | None = None
    too_long: bool = False
    """The request did not fit the model's context window."""

    def __str__(self) -> str:
        return self.message


def server_name(model: Model) -> str:
    return urlsplit(model.base_url).netloc if model.base_url and not model.is_practice else "the practice model"


def from_transport(error: httpx.HTTPError, model: Model, received: bytes) -> ModelError:
    server = server_name(model)
    if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError):
        message = (
            f"Cannot connect to {server}: {_root_cause(error)}. Check that the server is running "
            f"and that the base URL, {model.base_url}, is right."
        )
    elif isinstance(error, httpx.TimeoutException):
        message = f"{server} sent nothing for {model.timeout:g} seconds. Raise model.timeout if it is just slow."
    else:
        message = (
            f"The connection to {server} was cut before the reply was complete ({_root_cause(error)}). "
            "Check the server's log, then try again."
        )
    return ModelError(message, transient=True, body=received)


def from_status(response: httpx.Response, body: bytes, model: Model, *, sent_key: bool) -> ModelError:
    status = response.status_code
    no_credit = status == 402 or b"insufficient_quota" in body
    transient = (status in _TRANSIENT or status >= 500) and not no_credit
    if "x-should-retry" in response.headers:
        transient = response.headers["x-should-retry"] == "true"
    advice = "Add credit to the account." if no_credit else _advice(response, body, model, sent_key)
    heading = f"{status} {response.reason_phrase}".strip()
    message = f"{server_name(model)} answered {heading}: {server_message(body).rstrip('.')}. {advice}"
    return ModelError(message.strip(), transient, status, body, _retry_after(response.headers))


def _advice(response: httpx.Response, body: bytes, model: Model, sent_key: bool) -> str:
    status = response.status_code
    if status in (401, 403):
        if sent_key:
            return f"Check the API key in {model.api_key_env}."
        if model.api_key_env:
            return f"No API key was sent: set {model.api_key_env}, or save a key in the New run form."
        return "No API key was sent: name its variable in model.api_key_env (the form's Key variable)."
    if status == 429:
        return "This is a rate limit: wait a little, then resume the run."
    if status >= 500:
        return "The fault is on the server's side: check its log or try again later."
    if response.is_redirect:
        return "Redirects are not followed: put the final address in the base URL."
    if status in (404, 405) or is_html(body):
        return f"Check the model's name and the base URL, {model.base_url}, which usually ends in /v1."
    return "Change the request or the model's settings, and re-run."


def _retry_after(headers: httpx.Headers) -> float | None:
    for name, scale in (("retry-after-ms", 0.001), ("retry-after", 1.0)):
        if name not in headers:
            continue
        try:
            return max(0.0, float(headers[name]) * scale)
        except ValueError:
            if date := email.utils.parsedate_tz(headers[name]):
                return max(0.0, email.utils.mktime_tz(date) - time.time())
    return None


def _root_cause(error: BaseException) -> str:
    """httpx says "All connection attempts failed"; the operating system says why."""
    described = str(error) or type(error).__name__
    cause: BaseException | None = error
    while cause:
        if isinstance(cause, ConnectionError) and cause.errno:
            return os.strerror(cause.errno).lower()
        cause = cause.exceptions[0] if isinstance(cause, ExceptionGroup) else cause.__cause__ or cause.__context__
    return described.rstrip(".")
