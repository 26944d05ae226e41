"""The campaign picker: open a demo or a saved campaign, or create one."""

from collections.abc import Callable, Sequence
from functools import partial

from gmdesk.config.paths import (
    DEMO_NAME,
    choose_campaign_directory,
    get_data_directory,
    get_demo_games,
    list_campaign_directories,
    open_campaign_by_name,
)
from gmdesk.rendering.segments import SegmentRow, pad_to_height
from gmdesk.tui.toolkit.keys import KeyBinding
from gmdesk.tui.toolkit.layer import ScreenLayer
from gmdesk.tui.toolkit.line_editor import LineEditor
from gmdesk.tui.toolkit.menu import Menu, MenuOption
from gmdesk.tui.toolkit.prompt import Prompt
from gmdesk.tui.toolkit.screen_stack import ScreenStack
from gmdesk_rules.engine import loader
from gmdesk_rules.engine.campaign.core import Campaign
from gmdesk_rules.engine.campaign.lifecycle import create_campaign, open_campaign
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.lines import Span, TextStyle

type CampaignCallback = Callable[[Campaign], None]


class _BlankScreen(ScreenLayer):
    def draw_frame(self, background: list[SegmentRow], width: int, height: int) -> list[SegmentRow]:
        return pad_to_height([], width, height)


class _StartMenu(Menu):
    """The picker at start-up. It never closes, so an error or Escape in a later dialog returns to it."""

    def close_dialog(self) -> None:
        pass

    def list_bindings(self) -> Sequence[KeyBinding]:
        return [KeyBinding("escape", say("quit"), self._stack.host.exit_app, rank=9), *super().list_bindings()[:-1]]


def open_campaign_picker(stack: ScreenStack, on_open: CampaignCallback) -> None:
    def open_saved_campaign(name: str) -> None:
        on_open(open_campaign(get_data_directory() / name))

    names = [directory.name for directory in list_campaign_directories() if directory.name not in get_demo_games()]
    options = [MenuOption(name, partial(open_saved_campaign, name)) for name in names]
    remark = Span(say("a campaign in mid-play, yours to try things on"), TextStyle.DIM)
    options += [
        MenuOption(say("The demo"), lambda: on_open(open_campaign_by_name(DEMO_NAME)), remark),
        MenuOption(say("The demo of one game"), partial(_open_demo_menu, stack, on_open)),
        MenuOption(say("A new campaign"), partial(_open_game_menu, stack, on_open)),
    ]
    if stack.layers:
        Menu(stack, say("Campaigns"), options).open_dialog()
    else:
        stack.layers = [
            _BlankScreen(),
            _StartMenu(stack, "gmdesk", options, [Span(say("The game master's desk."), TextStyle.DIM), ""]),
        ]


def _open_demo_menu(stack: ScreenStack, on_open: CampaignCallback) -> None:
    def open_demo(name: str) -> None:
        on_open(open_campaign_by_name(name))

    demos = {name: games for name, games in get_demo_games().items() if name != DEMO_NAME}
    options = [MenuOption(loader.load_ruleset(id).title, partial(open_demo, name)) for name, [id] in demos.items()]
    Menu(stack, say("The demo of one game"), options).open_dialog()


def _open_game_menu(stack: ScreenStack, on_open: CampaignCallback) -> None:
    choices = dict.fromkeys([tuple(loader.get_default_games()), *((id,) for id in loader.list_installed_games())])
    options = [
        MenuOption([loader.load_ruleset(id).title for id in ids], _CampaignNamePrompt(stack, ids, on_open).open_dialog)
        for ids in choices
    ]
    Menu(
        stack, say("Which games?"), options, [Span(say("`enable` switches on more later."), TextStyle.DIM), ""]
    ).open_dialog()


class _CampaignNamePrompt(Prompt):
    def __init__(self, stack: ScreenStack, games: Sequence[str], on_open: CampaignCallback) -> None:
        super().__init__(stack, say("The campaign's name:"), LineEditor())
        self._games = games
        self._on_open = on_open

    def list_bindings(self) -> Sequence[KeyBinding]:
        return [
            KeyBinding("enter", say("make it"), self._create_campaign, rank=1),
            KeyBinding("escape", say("back"), self.cancel_input, rank=9),
        ]

    def _create_campaign(self) -> None:
        if name := self.editor.text.strip():
            self._on_open(create_campaign(choose_campaign_directory(name), name, self._games))
