import asyncio
import json
import os
import textwrap

import pytest

from turnscope import TurnscopeError
from turnscope.tools.base import Invocation
from turnscope.tools.environment import Environment
from turnscope.tools.toolbox import Toolbox
from turnscope.trajectory.arguments import BadArgumentsError, checked_arguments
from turnscope.trajectory.tools import Tools


@pytest.fixture
def use_tools(tmp_path):
    def use(source, *batches, name="tools.py", **settings):
        """Each batch is a list of calls made at the same time."""
        (tmp_path / name).write_text(textwrap.dedent(source))

        async def main():
            async with Toolbox(Tools(python=str(tmp_path / name), **settings), Environment.without((), {})) as toolbox:
                results = [
                    result
                    for batch in batches
                    for result in await asyncio.gather(
                        *(toolbox.call(tool, Invocation(given)) for tool, given in batch)
                    )
                ]
                return {name: tool.definition for name, tool in toolbox.tools.items()}, results

        return asyncio.run(main())

    return use


TYPED = '''
    from __future__ import annotations
    import dataclasses, datetime, enum
    from os.path import join
    from typing import Annotated, Literal, NotRequired, TypedDict
    import pydantic

    class Size(enum.Enum):
        SMALL = "s"

    @dataclasses.dataclass
    class Item:
        name: str
        count: int = 1

    class Extra(TypedDict):
        gift: NotRequired[bool]

    class Address(pydantic.BaseModel):
        city: str

    def _helper(): ...

    def order(items: list[Item], size: Size, day: datetime.date, to: Address | None = None, extra: Extra = {},
              speed: Literal["slow", "fast"] = "slow", tip: Annotated[int, pydantic.Field(ge=0)] = 0):
        """Place an order.

        Args:
            items: What to buy.

        Returns:
            A receipt.
        """
        return repr((items, size, day, to, extra, speed, tip))
'''
ORDER = {"items": [{"name": "a"}], "size": "s", "day": "2026-01-02"}


def test_schemas_come_from_hints_and_docstrings_and_values_arrive_typed(use_tools):
    tools, (good, bad) = use_tools(
        TYPED, [("order", ORDER | {"to": {"city": "Oslo"}, "tip": 2.0})], [("order", ORDER | {"day": "soon"})]
    )
    assert list(tools) == ["order"]
    assert tools["order"].description == "Place an order.\n\nReturns:\n    A receipt."
    schema = tools["order"].parameters
    assert schema["required"] == ["items", "size", "day"]
    assert schema["properties"]["items"]["description"] == "What to buy."
    assert schema["properties"]["speed"] == {"type": "string", "enum": ["slow", "fast"], "default": "slow"}
    assert good.text == (
        "([Item(name='a', count=1)], <Size.SMALL: 's'>, datetime.date(2026, 1, 2), Address(city='Oslo'), {}, 'slow', 2)"
    )
    assert bad.outcome == "bad_arguments"
    assert 'field "day": "soon" is not a valid date' in bad.text


def test_bad_arguments_name_the_field_the_type_and_the_value(use_tools):
    schema = use_tools(TYPED)[0]["order"].parameters
    for change, message in [
        ({"items": [{"name": "a", "count": "2"}]}, 'field "items[0].count": expected integer, received string "2"'),
        ({"items": [{}]}, 'field "items[0].name" is missing: expected string'),
        ({"tip": True}, 'field "tip": expected integer, received boolean true'),
        ({"tip": -1}, 'field "tip": expected integer with minimum 0, received integer -1'),
        ({"speed": "now"}, 'field "speed": expected one of "slow", "fast", received string "now"'),
        ({"to": 3}, 'field "to": expected object or null, received integer 3'),
        ({"to": {"city": None}}, 'field "to.city": expected string, received null'),
        ({"colour": 1}, 'field "colour" does not exist: the fields are items, size'),
    ]:
        with pytest.raises(BadArgumentsError) as raised:
            checked_arguments("order", json.dumps(ORDER | change), schema)
        assert message in str(raised.value)
    for text, message in [("{oops", "not valid JSON"), ('{"tip": NaN}', "NaN"), ("[1]", "must be an object")]:
        with pytest.raises(BadArgumentsError, match=message):
            checked_arguments("order", text, schema)


def test_tools_run_in_a_child_that_keeps_state_and_may_print(use_tools):
    source = """
        import os, sqlite3, subprocess, sys
        print("importing")
        db = sqlite3.connect(":memory:")
        db.execute("create table t (x)")
        def add():
            print('{"id": 1}'); subprocess.run([sys.executable, "-c", "print(1)"])
            db.execute("insert into t values (1)")
            return {"rows": db.execute("select count(*) from t").fetchone()[0], "pid": os.getpid()}
    """
    first, second = (json.loads(result.text) for result in use_tools(source, [("add", {})], [("add", {})])[1])
    assert (first["rows"], second["rows"]) == (1, 2)
    assert first["pid"] != os.getpid()


def test_calls_made_together_run_together(use_tools):
    source = """
        import threading
        both = threading.Barrier(2, timeout=20)
        def meet(name: str): both.wait(); return name
    """
    results = use_tools(source, [("meet", {"name": "a"}), ("meet", {"name": "b"})])[1]
    assert [result.text for result in results] == ["a", "b"]


def test_failures_become_results_and_the_next_call_still_works(use_tools):
    source = """
        import os, sys, time
        def fail(): raise KeyError("sku")
        def leave(): sys.exit(3)
        async def leave_async(): sys.exit(4)
        def crash(): print("last words"); os._exit(9)
        def hang(): time.sleep(60)
        def ask(): return input()
        async def fine(): return "\\ud800 é" * 100_000
    """
    names = ("fail", "leave", "leave_async", "crash", "hang", "ask", "fine")
    *failures, fine = use_tools(source, *([(name, {})] for name in names), timeout=1.5)[1]
    expected = (
        "KeyError: 'sku'",
        "SystemExit: 3",
        "SystemExit: 4",
        "code 9, after printing: last words",
        "1.5 sec",
        "EOF",
    )
    for result, words in zip(failures, expected, strict=True):
        assert result.outcome == "error"
        assert words in result.text
    assert 'raise KeyError("sku")' in failures[0].output
    assert fine.text == "\ud800 é" * 100_000


def test_a_tool_file_may_import_its_neighbours_and_have_a_standard_name(use_tools, tmp_path):
    (tmp_path / "hints.py").write_text("VALUE = 7")
    results = use_tools("import hints\ndef get(): return [hints.VALUE]", [("get", {})], name="json.py")[1]
    assert results[0].text == "[7]"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1\nimport nowhere", "line 2: ModuleNotFoundError: No module named 'nowhere'. Install it"),
        ("from os.path import join", "defines no public function. To offer imported ones, list them in __all__"),
        ("def _d(f): return lambda *a, **k: f(*a, **k)\n@_d\ndef f(x: int): ...", "lack functools.wraps"),
        ("@(lambda f: object())\ndef f(): ...", "f cannot be a tool: a decorator has turned it"),
        ("def f(y: 'the city'): ...", "the hint of y is not a type"),
        ("def broken(:", "line 1: SyntaxError"),
        ("import os; os._exit(5)", "exited with code 5"),
        ("import socket\ndef f(s: socket.socket): ...", "f cannot be a tool: in s, the type socket has no JSON form"),
    ],
)
def test_a_tool_file_that_cannot_load_is_named_with_the_cause(use_tools, source, message):
    with pytest.raises(TurnscopeError, match=r"tools\.py") as raised:
        use_tools(source)
    assert message in str(raised.value)


def test_tool_files_as_people_write_them(use_tools):
    source = r"""
        import dataclasses, decimal, functools
        from typing import Annotated
        from pydantic import BaseModel, Field

        @dataclasses.dataclass
        class Count:
            n: int
            def __post_init__(self): assert self.n > 0
        class Person(BaseModel):
            name: str = Field(pattern=r"^\p{L}+$")

        def fields(city: str = Field(description="Where."), n: int = Field(5), note: str = None) -> "DataFrame":
            print("debugging")
            return [city, n, note]
        def price(amount: Annotated[decimal.Decimal, Field(gt=decimal.Decimal(0))]): return repr(amount)
        def count(of: Count): return of.n
        def greet(who: Person): return who.name
        def partly():
            yield 1
            raise ValueError("half way")
        async def stream():
            yield 1
        @functools.cache
        def cached(x: int): return map(str, [x])
        in_oslo = functools.partial(fields, "Oslo")
    """
    calls = [
        ("fields", {"city": "Rome", "note": None}),
        ("price", {"amount": 12.5}),
        ("count", {"of": {"n": 0}}),
        ("greet", {"who": {"name": "1"}}),
        ("partly", {}),
        ("stream", {}),
        ("cached", {"x": 1}),
        ("in_oslo", {}),
    ]
    tools, results = use_tools(source, *([each] for each in calls))
    for name, arguments in calls:
        checked_arguments(name, json.dumps(arguments), tools[name].parameters)
    assert [result.text if result.outcome == "ok" else result.outcome for result in results] == [
        '["Rome", 5, null]',
        "Decimal('12.5')",
        "bad_arguments",
        "bad_arguments",
        "error",
        "[1]",
        '["1"]',
        '["Oslo", 5, null]',
    ]
    assert results[0].printed == "debugging\n"
    assert tools["fields"].parameters["required"] == ["city"]
    assert tools["fields"].parameters["properties"]["city"] == {"type": "string", "description": "Where."}
    assert tools["price"].parameters["properties"]["amount"] == {"type": "number", "exclusiveMinimum": 0}


def test_a_tool_may_print_any_character(use_tools, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    _, (result,) = use_tools('def say():\n    print("\\u2705")\n    return "said"', [("say", {})])
    assert (result.outcome, result.text) == ("ok", "said")
