"""The `enable` action, which adds a game to a campaign."""

from gmdesk_rules.engine import loader
from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.actions.hooks import field_choices
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.state.core import CampaignSettings
from gmdesk_rules.engine.state.kinds import ChoiceField
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.storage.document import build_starter_tables
from gmdesk_rules.engine.text import say


class Enable(Action):
    """Switch on another game in this campaign, with its starter catalogues."""

    verb = "enable"
    title = say("Switch on a game")
    positional = ("game",)

    game: str = field("Game")

    @classmethod
    @field_choices("game")
    def list_games(cls, world: World) -> ChoiceField:
        return ChoiceField({id: id for id in loader.list_installed_games()}, say("game"))

    def apply(self, act: Act) -> None:
        settings, game = act.world.get_singleton(CampaignSettings), loader.load_ruleset(self.game)
        if game.id in settings.rulesets:
            raise RuleViolationError(say("{game} is already on.", game=game.title))
        settings.rulesets.append(game.id)
        act.world.schema = loader.load_games(tuple(settings.rulesets))
        for name, rows in build_starter_tables(game).items():
            table = act.world.get_table(name)
            for id, row in rows.items():
                table.add(table.entity_type.model_validate({**row, "id": id}))
        act.event(say("{game} is switched on.", game=game.title))
