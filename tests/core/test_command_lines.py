import pytest

from turnscope import command_lines


@pytest.mark.parametrize(
    ("is_windows", "line", "words"),
    [
        (True, r""" "C:\My Tools\py.exe" C:\it's.py #1""".strip(), [r"C:\My Tools\py.exe", r"C:\it's.py", "#1"]),
        (False, "python 'my agent.py' ''", ["python", "my agent.py", ""]),
    ],
)
def test_a_command_is_typed_as_on_its_platform(monkeypatch, is_windows, line, words):
    monkeypatch.setattr(command_lines, "_ON_WINDOWS", is_windows)
    assert (command_lines.split_command(line), command_lines.join_command(words)) == (words, line)
