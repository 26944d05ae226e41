"""Writing posts, maps, spreadsheets, backups and copied text to a campaign's `exports` directory."""

from collections.abc import Iterator
from pathlib import Path

from gmdesk.presenters.tabs import list_tabs
from gmdesk_rules.engine.campaign.core import Campaign
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.loader import get_games
from gmdesk_rules.engine.name_index import create_slug
from gmdesk_rules.engine.reports.markup import MARKUPS
from gmdesk_rules.engine.reports.posts import Post, format_export_stem, use_reader_language
from gmdesk_rules.engine.state.core import MarkupFormat, Side
from gmdesk_rules.engine.state.models import Entity
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.storage.files import convert_disk_errors, replace_file
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.panes import Board, Plot
lazy from gmdesk.rendering.png.encoder import render_png
lazy from gmdesk_rules.engine.campaign.backups import create_backup
lazy from gmdesk_rules.engine.storage.spreadsheets.export import export_csv


def save_export(campaign: Campaign, file_name: str, data: bytes) -> Path:
    path = campaign.directory.resolve() / "exports" / file_name
    with convert_disk_errors(path):
        replace_file(path, data)
    return path


def list_known_maps(world: World, side: Side) -> Iterator[tuple[str, str, Board | Plot]]:
    """Yield the pane id, the game's time and the view of each board or plot on which `side` sees a token or piece."""
    for tab in list_tabs(get_games(world), for_side=True):
        view = tab.build_view(world, side)
        if isinstance(view, Board | Plot) and (view.pieces if isinstance(view, Plot) else view.tokens):
            [game] = [game for game in get_games(world).rulesets if game.id == tab.sections[0].game]
            yield tab.id, str(game.status(world)), view


def format_post_file_name(world: World, post: Post, format: MarkupFormat) -> str:
    return f"{format_export_stem(world, post.reader)}.{MARKUPS[format].extension}"


def save_post(campaign: Campaign, post: Post, format: MarkupFormat) -> list[Path]:
    """Save `post` and its reader's maps, and return their paths."""
    path = save_export(campaign, format_post_file_name(campaign.world, post, format), f"{post.text}\n".encode())
    side = campaign.world[Side].get(post.reader)
    return [path, *(_write_map_images(campaign, side) if side else ())]


def save_maps(campaign: Campaign, side: Side) -> list[Path]:
    if paths := _write_map_images(campaign, side):
        return paths
    raise RuleViolationError(say("{side} has nothing on any map.", side=side.name))


def save_csv(campaign: Campaign, entity_type: type[Entity]) -> Path:
    # Excel reads UTF-8 only after a byte order mark.
    return save_export(
        campaign, f"{entity_type.table}.csv", export_csv(campaign.world, entity_type).encode("utf-8-sig")
    )


def save_backup(campaign_directory: Path) -> Path:
    """Save a backup archive. This opens its own `Campaign`, so it is safe to call from a background thread."""
    campaign = Campaign(campaign_directory)
    data = create_backup(campaign)
    return save_export(
        campaign,
        f"{create_slug(campaign_directory.resolve().name) or 'campaign'}-{campaign.last_entry_number}.zip",
        data,
    )


def _write_map_images(campaign: Campaign, side: Side) -> list[Path]:
    stem = format_export_stem(campaign.world, side.id)
    with use_reader_language(campaign.world, side):
        return [
            save_export(campaign, f"{stem}-{pane_id}.png", render_png(view, f"{side.name} · {time}"))
            for pane_id, time, view in list_known_maps(campaign.world, side)
        ]
