"""OpenTelemetry traces, in the conventions of GenAI, OpenInference and Google's ADK."""

from collections.abc import Iterator

from turnscope.formats.logs.base import Log, LogFormat
from turnscope.formats.logs.readers.calls.base import costing_only
from turnscope.formats.logs.readers.otel.spans import Span, raw_spans, span_of
from turnscope.formats.logs.readers.otel.traces import logs_of
from turnscope.formats.logs.source import Source


def _confidence(source: Source) -> int:
    spans = map(span_of, raw_spans(source.sample))
    return 80 if any(span.trace and (span.name or span.is_log_record) for span in spans) else 0


def _spans(source: Source) -> Iterator[Span]:
    for number, raw in enumerate((raw for record in source.records() for raw in raw_spans(record)), 1):
        with costing_only(source, f"span {number}"):
            yield span_of(raw)


def _read(source: Source) -> Iterator[Log]:
    return logs_of(source, _spans(source))


FORMAT = LogFormat("OpenTelemetry trace", _confidence, _read)
