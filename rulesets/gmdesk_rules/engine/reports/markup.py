"""BBCode, Markdown and plain text. Users' text is escaped, so it stays text in each."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from gmdesk_rules.engine.state.core import MarkupFormat
from gmdesk_rules.engine.text import Value, escape_controls, format_value

_WORD_JOINER = "\u2060"


class Markup(NamedTuple):
    """The markup of one destination. `title`, `heading` and `line` are templates with one `{}` each."""

    extension: str
    escape: Callable[[str], str]
    wrap_block: Callable[[str], str]
    title: str
    heading: str
    line: str

    def format_text(self, template: str, value: Value) -> str:
        return template.format(self.escape(escape_controls(" ".join(format_value(value).splitlines()))))

    def format_preformatted(self, lines: Iterable[str]) -> str:
        """Return `lines` as a block whose columns stay aligned, such as a sheet or a map."""
        text = "\n".join(escape_controls(part).rstrip() for line in lines for part in line.split("\n"))
        return self.wrap_block(text)


def _disable_group_mentions(text: str) -> str:
    """Discord notifies the whole channel on these, whatever markup the rest of the message has."""
    return re.sub("@(?=everyone|here)", f"@{_WORD_JOINER}", text, flags=re.IGNORECASE)


def _escape_markdown(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]<>|~#&]", r"\\\g<0>", text).strip()
    text = re.sub(r"(?<!\w)@(?=\w)", f"@{_WORD_JOINER}", _disable_group_mentions(text))
    return re.sub(r"^([0-9]*)([-+.)])(?=\s)", r"\1\\\2", text)


def _escape_bbcode(text: str) -> str:
    """Forums share no way to escape a tag, but none reads one that starts with U+2060. PunBB would delete U+200B."""
    return re.sub(r"\[(?=\s*[^\s0-9(])", f"[{_WORD_JOINER}", _disable_group_mentions(text))


def _wrap_markdown_block(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}\n{_disable_group_mentions(text)}\n{fence}"


def _wrap_bbcode_block(text: str) -> str:
    return f"[code]\n{_escape_bbcode(text)}\n[/code]"


MARKUPS = {
    MarkupFormat.TEXT: Markup("txt", _disable_group_mentions, _disable_group_mentions, "{}", "{}", "  {}"),
    MarkupFormat.MARKDOWN: Markup("md", _escape_markdown, _wrap_markdown_block, "# {}", "## {}\n", "- {}"),
    MarkupFormat.BBCODE: Markup("txt", _escape_bbcode, _wrap_bbcode_block, "[b]{}[/b]", "[b]{}[/b]", "• {}"),
}
