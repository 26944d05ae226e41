"""What a trial plays: typed commands, or a game's clock."""

from collections.abc import Callable, Sequence

from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.builtins.registry import create_codec, get_registry
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.loader import get_games
from gmdesk_rules.engine.simulation.trials import Trial
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say

Scenario = Callable[[Trial], None]


def create_command_scenario(commands: Sequence[str], game: str = "") -> Scenario:
    """Return a scenario of `commands`. All but the first are parsed in each trial, since the entities may differ."""
    opening: list[tuple[Action, bool]] = []

    def parse_command(command: str, world: World) -> tuple[Action, bool]:
        line = create_codec(world).split_line(command, game)
        return create_codec(world).parse_action(line), line.forced

    def play_commands(trial: Trial) -> None:
        opening[:] = opening or [parse_command(commands[0], trial.world)]
        for index, command in enumerate(commands):
            action, forced = parse_command(command, trial.world) if index else opening[0]
            trial.run_action(action, forced=forced)

    return play_commands


def create_clock_scenario(world: World, id: str) -> Scenario:
    """What if a game's clock ran on, as space runs it, with the orders as they stand."""
    [game] = [game for game in get_games(world).rulesets if game.id == id]
    verb = next((pane.advance.verb for pane in game.panes if pane.advance), None)
    if not verb:
        raise RuleViolationError(say("{game} has no clock to run.", game=game.title))
    action_type = get_registry(world.schema).find_action_type(verb, id)
    return lambda trial: trial.run_ahead(action_type, game)
