"""Separate a player's own text from what he quoted, struck out or commented out."""

import html
import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from gmdesk_rules.engine.text import Message, say

QUOTED, STRUCK, ASIDE = say("quoted"), say("struck out"), say("off topic")
COMMENT, UNCHECKED = say("commented out"), say("not checked off")
UNKNOWN_END = say("may be quoted: the quote above has no marked end")
UNKNOWN_START = say("may be quoted or struck out: a closing tag below has no opening tag")

_EXCLUDING_TAGS = (
    dict.fromkeys(("quote", "q", "blockquote", "цитата", "cytat"), QUOTED)
    | dict.fromkeys(("s", "strike", "strikethrough", "del"), STRUCK)
    | dict.fromkeys(("off", "offtop", "offtopic", "ot", "ooc"), ASIDE)
    | {"comment": COMMENT, "unchecked": UNCHECKED}
)
_BLOCK_TAGS = {"li", "list", "ul", "ol", "hr", "spoiler", "hide", "center", "code", "p", "br", "div", "pre"}
_INLINE_TAGS = "b|i|u|em|strong|span|color|size|font|left|right|align|justify|url|h[1-6]|sub|sup"
_FORMATTING_TAGS = "|".join((*sorted(_BLOCK_TAGS), _INLINE_TAGS))
_TAG_NAMES = "|".join((*_EXCLUDING_TAGS, _FORMATTING_TAGS))
_TAG = re.compile(rf"\[(/?)({_TAG_NAMES}|\*)(?:[=: ][^\]\n]{{0,300}})?\]", re.IGNORECASE)
_HTML_TAG = re.compile(rf"<(/?)({_TAG_NAMES})(?=[\s/>])([^<>]*+)>", re.IGNORECASE)
_QUOTE_ATTRIBUTE = re.compile("quote|line-through", re.IGNORECASE)

_INVISIBLE = re.compile("[\u034f\u115f\u1160\u2800\u3164\ufe00-\ufe0f\uffa0]")
# Indentation, list markers and formatting tags, any of which can precede the marker of a line.
_LINE_START = rf"^(?:[ *_•·+]|- |[0-9]{{1,2}}[.)]|\[(?:/?(?:{_FORMATTING_TAGS})(?:=[^\]\n]{{0,50}})?|\*)\])*+"
_REWRITES = tuple(
    (re.compile(pattern, re.IGNORECASE | re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"\[img[^\]\n]{0,50}\][^\[\n]{0,500}\[/img\]", ""),
        (r"\[quote[=: ](?![^\]\n]{0,300}\])", "[quote]"),
        # In Discord, this marker quotes the remainder of the message.
        (rf"{_LINE_START}>>> ", "[blockquote]"),
        (rf"{_LINE_START}(?:[^\W\d]{{0,20}}>|[＞›│┃▎])(.*)$", r"[quote]\1[/quote]"),
        # A character's speech opens with a dash, like a bullet, but exclaims, asks or breaks off for the narrator.
        (r"^ *[—–](?=.*(?:[!?…]|[,.] [—–-] )).*$", r"[quote]\g<0>[/quote]"),
        (r"^ *-(?=.*[,!?…] [—–-] [^\W\d]).*$", r"[quote]\g<0>[/quote]"),
        (rf"{_LINE_START}(?:\[ *\]|\[-\]|[☐☒✗✘❌⬜])(.*)$", r"[unchecked]\1[/unchecked]"),
        (rf"({_LINE_START})\[[xх✓✔]\]", r"\1"),
        # A line with `#` that ends in a colon is a Markdown heading, which can put a condition on the next lines.
        (rf"{_LINE_START}(?:;|//|#(?![#0-9])(?!.*: *$))(.*)$", r"[comment]\1[/comment]"),
        (r"(?<=[ .,;!])//([^\[»”\"\n]*+)$", r"[comment]\1[/comment]"),
        (r"<!--|(?<!\S)/\*", "[comment]"),
        (r"(?<!\[)\*/(?!\S)", "[/comment]"),
        (r"\(\(([^()\n]++)\)\)", r"[ooc]\1[/ooc]"),
        (r"~~([^~]++)~~", r"[s]\1[/s]"),
        (r"(?<!\S)~(?! )([^~\n]++)(?<! )~(?!\w)", r"[s]\1[/s]"),
        ("(?:[^\u0335-\u0338\n][\u0335-\u0338] ?)+(?<! )", r"[s]\g<0>[/s]"),
        (r"\*\*|__", ""),
    )
)
_HTML_COMMENT = re.compile(r"<!--((?:(?!<!--|-->).)*+)-->", re.DOTALL)

_SPOILER_TAG = re.compile(r"\[(/?)(?:spoiler|hide)(?:[=: ]([^\]\n]{0,300}))?\]", re.IGNORECASE)
_QUOTE_TITLE = re.compile(
    r"\b(?:quot(?:e|ing)|цитат|цитир|cytat|cytuj|wrote|(?:на)?писал|(?:na)?pisa[łl])", re.IGNORECASE
)

_MONTH = (
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек"
    r"|sty|lut|kwi|maj|cze|lip|sie|wrz|pa[źz]|lis|gru)[^\W\d]{0,9}\.?"
)
_DATE = (
    r"(?:[0-9]{1,2}[./-][0-9]{1,2}[./-](?:[0-9]{4}|[0-9]{2})|[0-9]{4}-[0-9]{2}-[0-9]{2}"
    rf"|(?:[0-9]{{1,2}}[ -]{_MONTH}|{_MONTH}[ ][0-9]{{1,2}}),?[ -][0-9]{{4}})(?:[ ]?[гr]\.)?"
)
_TIME = r"[, -]{1,3}(?:(?:at|в|o)[ ])?[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?:[ ]?[ap]m)?"
_RELATIVE_DATE = r"(?:today|yesterday|сегодня|вчера|dzi[śs]|dzisiaj|wczoraj)"
_AUTHOR = r"[^\s,:]{1,40}(?:[ ][^\s,:]{1,40}){0,3}"

# What forum engines and mail clients print above a quote. A copy of the rendered page keeps this line and no markup.
_QUOTE_HEADER = re.compile(
    r"""
    \b(?:wrote|writes|(?:на)?писала?|пишет|(?:na)?pisa[łl]a?|pisze)\b(?:\ ?\([^()\n]{1,40}\)|/a)?
        (?:\ (?:on|at|в|w|o|dnia)\ [^:\n]{0,30}[0-9][^:\n]{0,30})?\ ?:
    | \b(?:(?:на)?писал|сказал|napisa[łl]|powiedzia[łl])\ ?\([аa]\)
    | \b(?:said|posted|сказала?|powiedzia[łl]a?)\ ?:\ *↑?\ *$
    | \b(?:wrote|(?:на)?писала?|napisa[łl]a?)\ *$
    | \b(?:quote|цитата|цитирую|cytat|cytuj[ęe])\ ?[:(]
    | ^\W{0,20}(?:quote|quoting|цитата|cytat|replying\ to|in\ reply\ to|ответ\ на\ сообщение)\b
    | \b(?:originally\ posted|zamieszczone\ przez|napisane\ przez|первоначально\ написано)\b
    | ^\W{0,20}(?:сообщение\ от|posted\ by|forwarded\ from|переслано\ от)\b
    | \b(?:original|forwarded)\ message\b
    | \b(?:исходное|оригинальное|пересылаемое|пересланное)\ сообщение\b
    | \b(?:(?:oryginalna|przekazana)\ wiadomo[śs][ćc]|wiadomo[śs][ćc]\ (?:oryginalna|przekazana))\b
    | ^\ *(?:from|от|od):.*\n\ *(?:sent|date|to|отправлено|дата|кому|wys[łl]ano|data|do):
    | ^.{0,80}<[^\s<>@]{1,64}@[^\s<>]{1,64}>\ ?:\ *$
    """
    # An author and a timestamp, in either order.
    rf"""
    | ^\ *+{_AUTHOR}(?:,?\ {{1,3}}[(\[]?{_DATE}(?:{_TIME})?|(?:,|\ [—–»•·-])\ {_RELATIVE_DATE}{_TIME})[)\]]?:?\ *$
    | ^\ *+(?:\[{_DATE}{_TIME}\]|{_DATE}{_TIME},?(?:\ [—–-])?)\ {_AUTHOR}(?::|\ *$)
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
# Stands in the remaining text where a delimited quote was removed. `_normalize_text` removes it from the input.
_QUOTE_PLACEHOLDER = "\x00"
_DELIMITED_QUOTE_AHEAD = re.compile(rf"[ :)]*+\s*+{_QUOTE_PLACEHOLDER}")


class Passage(NamedTuple):
    """A part of a post. `reason` says why it cannot be an order, and is None for the player's own text."""

    text: str
    reason: Message | None = None


def split_passages(post: str) -> tuple[list[Passage], list[Passage]]:
    """Return the running text of `post` without markup, and the delimited passages that were removed from it."""
    before_closing_tag, remainder, removed = _remove_tagged_passages(_convert_to_bbcode(_normalize_text(post)))
    quote_start = _find_undelimited_quote(before_closing_tag + remainder) - len(before_closing_tag)
    running = [
        Passage(before_closing_tag, UNKNOWN_START),
        Passage(remainder[: max(quote_start, 0)]),
        Passage(remainder[max(quote_start, 0) :], UNKNOWN_END),
    ]
    return [Passage(text.replace(_QUOTE_PLACEHOLDER, ""), reason) for text, reason in running], removed


def _normalize_text(post: str) -> str:
    """Return `post` with one kind of line break, one kind of space and no invisible characters."""
    text = "\n".join(html.unescape(re.sub(r"&#(?=[0-9]{8})", "& #", post)).splitlines())
    text = re.sub(r"[^\S\n]", " ", _INVISIBLE.sub("", text))
    invisible = {ord(letter): None for letter in set(text) - {"\n"} if unicodedata.category(letter) in ("Cc", "Cf")}
    return unicodedata.normalize("NFC", text.translate(invisible))


def _convert_to_bbcode(post: str) -> str:
    """Rewrite HTML, Markdown and line markers as tags, so that one pass handles their nesting."""
    post = _HTML_TAG.sub(_convert_html_tag, _HTML_COMMENT.sub(r"[comment]\1[/comment]", post))
    post = _convert_quoting_spoilers(post)
    for pattern, replacement in _REWRITES:
        post = pattern.sub(replacement, post)
    return post


def _convert_quoting_spoilers(post: str) -> str:
    """Rewrite as `[quote]` each spoiler whose title marks it as a quote. Spoilers can be nested."""
    is_quote_stack: list[bool] = []

    def convert_tag(tag: re.Match[str]) -> str:
        if tag[1]:
            return "[/quote]" if is_quote_stack and is_quote_stack.pop() else tag[0]
        title = (tag[2] or "").strip("\"' ")
        is_quote_stack.append(bool(_QUOTE_TITLE.search(title) or _QUOTE_HEADER.search(title)))
        return "[quote]" if is_quote_stack[-1] else tag[0]

    return _SPOILER_TAG.sub(convert_tag, post)


def _convert_html_tag(tag: re.Match[str]) -> str:
    closing, name, attributes = tag[1], tag[2].lower(), tag[3]
    if name not in _EXCLUDING_TAGS and _QUOTE_ATTRIBUTE.search(attributes):
        # Its closing tag looks like that of any other `div` or `span`, so the quote is left open.
        return "[cytat]"
    return "\n" if name in _BLOCK_TAGS else f"[{closing}{name}]"


def _remove_tagged_passages(post: str) -> tuple[str, str, list[Passage]]:
    """Return the text up to the last unmatched closing tag, the text after it, and the passages inside tags.

    A tag that is never closed runs to the end.
    """
    kept: list[str] = []
    removed: list[tuple[list[str], Message]] = []
    open_tags: Counter[str] = Counter()
    unmatched_index = 0
    pieces = _TAG.split(post)
    for text, closing, tag in zip(pieces[::3], [*pieces[1::3], ""], [*pieces[2::3], ""], strict=True):
        (removed[-1][0] if open_tags.total() else kept).append(text)
        name = tag.lower()
        reason = _EXCLUDING_TAGS.get(name)
        if reason and not closing:
            if not open_tags.total():
                removed.append(([], reason))
                kept.append(_QUOTE_PLACEHOLDER if reason is QUOTED else "")
            open_tags[name] += 1
        elif open_tags[name]:
            open_tags[name] -= 1
        elif reason and not open_tags.total():
            unmatched_index = len(kept)
        if not open_tags.total() and (name in _BLOCK_TAGS or name == "*" or reason in (QUOTED, ASIDE)):
            kept.append("\n")
    passages = [Passage(" ".join("".join(texts).split()), reason) for texts, reason in removed]
    return "".join(kept[:unmatched_index]), "".join(kept[unmatched_index:]), [item for item in passages if item.text]


def _find_undelimited_quote(text: str) -> int:
    """Return the index of the first line with a quote header that no delimited quote follows, or `len(text)`."""
    for header in _QUOTE_HEADER.finditer(text):
        if not _DELIMITED_QUOTE_AHEAD.match(text, header.end()):
            return text.rfind("\n", 0, header.start() + 1) + 1
    return len(text)
