"""What a game declares to the engine."""

from collections.abc import Callable, Iterable, Sequence
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import rtoml

from gmdesk_rules import games as games_package
from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.models import Entity, Row
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message
from gmdesk_rules.engine.views.panes import Pane
from gmdesk_rules.engine.views.report import Chapter


class RulePage(NamedTuple):
    """A page of the rules reference."""

    id: str
    title: Message
    text: Message
    ruling: Message | None


class Ruleset(NamedTuple):
    """A game. Its package has this as `RULESET`, and also:

    - `actions`, a module or package whose `ACTIONS` are imported on first use;
    - `data/catalogue.toml`, its starter tables, and `data/rules.toml`, its rules reference;
    - `data/demo.txt`, the commands that build its demo;
    - optionally `locale/`, `migrations` and `order_parser`.
    """

    id: str
    title: Message
    prefix: str
    """Distinguishes this game's verbs and nouns from another's: `hf.repair`."""
    entities: Sequence[type[Entity]]
    panes: Sequence[Pane]
    moment: Callable[[World], Message]
    """Returns the game's time, short enough to stamp each event with."""
    status: Callable[[World], Message]
    """Returns the game's part of the top line."""
    report: Callable[[World, Side], Iterable[Chapter]]
    """Returns the chapters of a side's post, built from its own entities and knowledge alone."""
    check_verb: str = ""
    """The action that a quick roll runs when its text is not dice notation."""
    turn: Callable[[World], int] | None = None
    """In a game whose players owe orders each turn, the turn's number."""

    @property
    def package(self) -> str:
        return f"{games_package.__name__}.{self.id}"

    @property
    def directory(self) -> Path:
        return Path(import_module(self.package).__path__[0])

    def load_actions(self) -> Sequence[type[Action]]:
        actions: Sequence[type[Action]] = import_module(f"{self.package}.actions").ACTIONS
        return actions

    def load_data(self, name: str) -> Row:
        return rtoml.loads(self.read_data_file(f"{name}.toml"))

    def read_data_file(self, name: str) -> str:
        return (self.directory / "data" / name).read_text("utf-8")

    def load_rules(self) -> list[RulePage]:
        return [
            RulePage(
                id,
                Message(page["title"]),
                Message(page["text"]),
                Message(page["ruling"]) if "ruling" in page else None,
            )
            for id, page in self.load_data("rules").items()
        ]
