"""The actions of the forum loop."""

import re
from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import PrivateAttr

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.actions.events import Event, Severity
from gmdesk_rules.engine.builtins.inputs import ExternalInputAction
from gmdesk_rules.engine.commands.codec import CommandCodec
from gmdesk_rules.engine.commands.registry import DispatchingAction
from gmdesk_rules.engine.errors import InputError, RuleViolationError
from gmdesk_rules.engine.name_index import NameIndex
from gmdesk_rules.engine.orders.submissions import list_games_with_orders
from gmdesk_rules.engine.reports import posts
from gmdesk_rules.engine.reports.readers import get_reader_name
from gmdesk_rules.engine.state.core import EVERYONE, CampaignSettings, Side, SideId
from gmdesk_rules.engine.state.correspondence import ensure_correspondence
from gmdesk_rules.engine.state.kinds import NameField, ProseField
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.storage.store import CampaignStore
from gmdesk_rules.engine.text import say, say_plural
lazy from gmdesk_rules.engine.orders.parser import ParsedOrder
lazy from gmdesk_rules.engine.reports.copies import count_omitted_news, find_last_copy
lazy from gmdesk_rules.engine.storage.history import find_logged_entry


class ReaderField(NameField):
    """A side, or everyone."""

    hint = say("a side, or everyone")

    def get_name_index(self, world: World) -> NameIndex:
        return NameIndex(Side.noun, {**world[Side].name_index.names, EVERYONE: get_reader_name(world, EVERYONE)})


ReaderId = Annotated[str, ReaderField()]


class Tell(Action):
    """Tell sides, or everyone, something. It goes into their next post."""

    verb = "tell"
    title = say("Tell")
    positional = ("sides", "text")

    sides: list[ReaderId] = field("Sides", "Who learns it.", min_length=1)
    text: Annotated[str, ProseField()] = field("Text")

    def apply(self, act: Act) -> None:
        act.tell(self.sides, say("{text}", text=self.text))


class Reveal(ExternalInputAction):
    """Let sides learn an event of the log, each in its own language, without its arithmetic."""

    verb = "reveal"
    title = say("Reveal an event")
    positional = ("event", "sides")

    event: str = field("Event", "Its number in the log: 12, or 12.3 for the third line of entry 12.")
    sides: list[ReaderId] = field("Sides", "Who learns it.", min_length=1)
    _event: Event = PrivateAttr()

    def load_inputs(self, store: CampaignStore) -> Self:
        number = re.fullmatch(r"#?([0-9]{1,9})(?:\.([1-9][0-9]{0,5}))?", self.event.strip())
        if not number or not 1 <= int(number[1]) <= store.journal.last_number:
            raise InputError(say("The log has no event {number}.", number=self.event))
        entry, is_effective = find_logged_entry(store.journal, int(number[1]))
        events = entry.events[int(number[2] or 1) - 1 :]
        if not events or entry.kind != "action":
            raise InputError(say("The log has no event {number}.", number=self.event))
        if not is_effective:
            raise RuleViolationError(say("That event was taken back."))
        copy = self.model_copy()
        copy._event = events[0]
        return copy

    def apply(self, act: Act) -> None:
        act.tell(self.sides, self._event.text, self._event.rule)


class Prose(Action):
    """Set your own words at the head of a reader's next post. Their markup is left as you write it."""

    verb = "prose"
    title = say("Write into a post")
    positional = ("to", "text")

    to: ReaderId = field("Reader")
    text: Annotated[str, ProseField()] = field("Text", "Empty: none.", default="")

    def apply(self, act: Act) -> None:
        ensure_correspondence(act.world, self.to).prose = self.text
        act.event(say("Your words for {reader}: {text}", reader=get_reader_name(act.world, self.to), text=self.text))


class Sent(ExternalInputAction):
    """Mark a post as sent, as it was last copied. The reader's next post starts where that one ended."""

    verb = "sent"
    title = say("Mark a post as sent")
    positional = ("to",)
    is_irreversible = True

    to: ReaderId = field("Reader")
    _post: posts.Post = PrivateAttr()
    _omitted_news_count: int = PrivateAttr()

    def load_inputs(self, store: CampaignStore) -> Self:
        copy = self.model_copy()
        format = store.world.get_singleton(CampaignSettings).format
        copy._post = find_last_copy(store, self.to) or posts.compose_post(store, self.to, format)
        copy._omitted_news_count = count_omitted_news(store, copy._post)
        return copy

    def apply(self, act: Act) -> None:
        correspondence = ensure_correspondence(act.world, self.to)
        correspondence.sent += 1
        correspondence.news = self._omitted_news_count
        if correspondence.prose == self._post.prose:
            correspondence.prose = ""
        act.add_step(say("Up to entry"), self._post.last_entry_number)
        act.add_step(say("Text"), "", self._post.text)
        act.event(say("The post for {reader} is sent.", reader=get_reader_name(act.world, self.to)))
        if self._omitted_news_count:
            text = say(
                "News items told after that copy, and kept for the next post: {count}.", count=self._omitted_news_count
            )
            act.event(text, severity=Severity.ALERT)


class Accept(DispatchingAction):
    """Take a player's orders for this turn, all or none. Pasting his post in the Forum pane fills this in."""

    verb = "accept"
    title = say("Accept orders")
    positional = ("side",)

    side: SideId = field("Side")
    orders: str = field("Orders", "Commands, one a line. Empty: he only passes.", default="")
    rest: str = field("The rest", "What else he wrote, one sentence a line. The log keeps it.", default="")

    @classmethod
    def from_parsed_orders(cls, side: str, parsed_orders: Sequence[ParsedOrder]) -> Self:
        orders = "\n".join(parsed_order.command for parsed_order in parsed_orders if parsed_order.command)
        return cls(
            side=side,
            orders=orders,
            rest="\n".join(parsed_order.text for parsed_order in parsed_orders if not parsed_order.command),
        )

    def apply(self, act: Act) -> None:
        name, orders = act.world[Side][self.side].name, list(filter(str.strip, self.orders.split("\n")))
        act.event(say_plural("{side}: {n} order accepted.", "{side}: {n} orders accepted.", len(orders), side=name))
        for game in list_games_with_orders(act.world, self.side):
            ensure_correspondence(act.world, self.side).ordered[game.id] = game.turn(act.world) if game.turn else 0
        codec = CommandCodec(self._registry, act.world)
        for order in orders:
            line = codec.split_line(order)
            action = codec.parse_action(line)
            if isinstance(action, ExternalInputAction):
                raise InputError(say("`{word}` cannot be used here.", word=line.word))
            act.run_action(self._registry.bind_action(action), forced=line.forced)
        if self.rest:
            act.event(
                say("{side} also wrote: {text}", side=name, text=" / ".join(self.rest.split("\n"))),
                severity=Severity.ALERT,
            )
