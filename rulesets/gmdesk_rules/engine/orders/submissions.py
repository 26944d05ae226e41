"""Which players owe orders this turn."""

from gmdesk_rules.engine.loader import get_games
from gmdesk_rules.engine.ruleset import Ruleset
from gmdesk_rules.engine.state.core import Correspondence, Side
from gmdesk_rules.engine.state.world import World


def list_games_with_orders(world: World, side: str) -> list[Ruleset]:
    """Return the games that take orders each turn and in which `side` has an entity."""

    def has_entities(game: Ruleset) -> bool:
        tables = (world.tables.get(entity_type.table, {}) for entity_type in game.entities)
        return any(row.get("side") == side for rows in tables for row in rows.values())

    return [game for game in get_games(world).rulesets if game.turn and has_entities(game)]


def get_submission_status(world: World) -> dict[str, bool]:
    """Return, for each player who owes orders this turn, whether they have been accepted."""

    def has_submitted(side: str, games: list[Ruleset]) -> bool:
        ordered = correspondence.ordered if (correspondence := world[Correspondence].get(side)) else {}
        return all(game.turn and ordered.get(game.id) == game.turn(world) for game in games)

    games_by_side = {side.id: list_games_with_orders(world, side.id) for side in world[Side] if side.player}
    return {side: has_submitted(side, games) for side, games in games_by_side.items() if games}
