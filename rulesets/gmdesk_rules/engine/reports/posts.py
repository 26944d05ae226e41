"""A reader's post, built by allow-list: what he was told, each game's chapters for him, and what he is asked."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import islice
from typing import NamedTuple

from gmdesk_rules.engine.actions.events import Event
from gmdesk_rules.engine.loader import get_games
from gmdesk_rules.engine.name_index import create_slug
from gmdesk_rules.engine.reports.markup import MARKUPS, Markup
from gmdesk_rules.engine.state.core import EVERYONE, CampaignSettings, Correspondence, MarkupFormat, Side, Stop
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.storage.history import read_news_backwards
from gmdesk_rules.engine.storage.store import CampaignStore
from gmdesk_rules.engine.text import escape_controls, say, use_language
from gmdesk_rules.engine.views.report import Chapter


class Post(NamedTuple):
    """A composed post. `last_entry_number` is the last action that it covers, and `prose` the master's own text."""

    reader: str
    text: str
    last_entry_number: int
    prose: str


def format_draft_name(reader: str) -> str:
    """Return a name for the drafts about `reader`, distinct for each id."""
    if reader == EVERYONE:
        return "public"
    return f"to-{reader}" if create_slug(reader) == reader else f"to-{create_slug(reader)}.{_hash_id(reader)}"


def format_export_stem(world: World, reader: str) -> str:
    """Return the stem of the files exported for `reader`: the side's current name, distinct from all others."""
    if reader == EVERYONE:
        return "public"
    stems = {side.id: create_slug(side.name) for side in world[Side]}
    stem = stems.pop(reader)
    return f"to-{stem}" if stem and stem not in stems.values() else f"to-{stem}.{_hash_id(reader)}"


def use_reader_language(world: World, side: Side | None) -> AbstractContextManager[None]:
    """Use the language of `side`, or the campaign's if it has none or the reader is everyone."""
    return use_language(((side and side.language) or world.get_singleton(CampaignSettings).language).value)


def list_unsent_news(store: CampaignStore, reader: str) -> list[tuple[int, Event]]:
    """Return the effective news for `reader` since his last post, oldest first, with each entry's number."""
    unsent_count = correspondence.news if (correspondence := store.world[Correspondence].get(reader)) else 0
    return list(islice(read_news_backwards(store.journal, reader), unsent_count))[::-1]


def compose_post(store: CampaignStore, reader: str, format: MarkupFormat) -> Post:
    text = "\n".join(compose_first_lines(store, reader, format, None))
    return Post(reader, text, store.latest_entry.undo, _get_prose(store.world, reader))


def compose_first_lines(
    store: CampaignStore, reader: str, format: MarkupFormat, max_line_count: int | None
) -> list[str]:
    """Return the first `max_line_count` lines of a post, without composing the rest."""
    with use_reader_language(store.world, store.world[Side].get(reader)):
        return list(islice(_render_lines(store, reader, MARKUPS[format]), max_line_count))


def _hash_id(id: str) -> str:
    return f"{zlib.crc32(id.encode()):08x}"


def _get_prose(world: World, reader: str) -> str:
    return correspondence.prose if (correspondence := world[Correspondence].get(reader)) else ""


def _render_lines(store: CampaignStore, reader: str, markup: Markup) -> Iterator[str]:
    world, side = store.world, store.world[Side].get(reader)
    yield markup.format_text(markup.title, say("Report for {side}", side=side.name) if side else say("For everyone"))
    if prose := _get_prose(world, reader):
        # The master's prose is the one text that is not escaped: its markup is his own.
        yield from ["", *map(escape_controls, prose.splitlines())]
    for chapter in _build_chapters(world, side, [event for _, event in list_unsent_news(store, reader)]):
        if chapter.lines:
            yield from ["", markup.format_text(markup.heading, chapter.title)]
            yield from (markup.format_text(markup.line, line) for line in chapter.lines)


def _build_chapters(world: World, side: Side | None, news: Sequence[Event]) -> Iterator[Chapter]:
    yield Chapter(say("News"), [say("{when}: {text}", when=event.when, text=event.text) for event in news])
    if not side:
        yield Chapter(say("Now"), [game.status(world) for game in get_games(world).rulesets])
        return
    for game in get_games(world).rulesets:
        yield from game.report(world, side)
    yield Chapter(say("Your decision"), [stop.asked for stop in world[Stop].where(side=side.id) if stop.asked])
