"""Where Gemini wants each setting. Sampling belongs in `generationConfig`, under Gemini's names."""

import re

from turnscope.protocols.gemini.parts import snake_case, spelling
from turnscope.protocols.native import as_object, without
from turnscope.trajectory.base import Json

_IN_THE_ADDRESS = ("model", "stream")
_TOP_LEVEL = ("safetySettings", "toolConfig", "cachedContent", "labels", "serviceTier", "store", "continuationToken")
_OTHER_NAMES = {"maxTokens": "maxOutputTokens", "maxCompletionTokens": "maxOutputTokens", "stop": "stopSequences"}


def configured(body: Json, settings: Json) -> Json:
    config_field = spelling(body, "generationConfig")
    config = as_object(body.get(config_field))
    for given, value in without(settings, *_IN_THE_ADDRESS).items():
        name = _camel_case(given)
        if name == "generationConfig" and value is None:
            config = {}
        elif name == "generationConfig":
            for inner, each in as_object(value).items():
                config = _with(config, _camel_case(inner), each)
        elif name in _TOP_LEVEL:
            body = _with(body, name, value)
        else:
            is_one_stop = name == "stop" and isinstance(value, str)
            config = _with(config, _OTHER_NAMES.get(name, name), [value] if is_one_stop else value)
    if config == as_object(body.get(config_field)):
        return dict(body)
    return body | {config_field: config} if config else without(body, config_field)


def _with(holder: Json, name: str, value: object) -> Json:
    return without(holder, name, snake_case(name)) if value is None else holder | {spelling(holder, name): value}


def _camel_case(name: str) -> str:
    return re.sub(r"_([a-z])", lambda letter: letter[1].upper(), name)
