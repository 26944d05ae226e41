"""Parsing a pasted post into commands, and previewing them in sequence."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

from gmdesk_rules.engine.actions.runner import preview_action
from gmdesk_rules.engine.calculation import CalculationStep
from gmdesk_rules.engine.commands.codec import CommandCodec
from gmdesk_rules.engine.errors import GmdeskError, InputError
from gmdesk_rules.engine.orders.submissions import list_games_with_orders
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, say
lazy from gmdesk_rules.engine.orders.sentences import split_sentences

MAX_ORDER_COUNT = 200


class ParsedOrder(NamedTuple):
    """A passage of a post and its command. Without a `command`, the master must handle it.

    `remark` gives the reason. `is_refused` means that the passage is clearly an order, but an invalid one.
    """

    text: str
    command: str = ""
    remark: Message | None = None
    is_refused: bool = False


class OrderPreview(NamedTuple):
    """A parsed order with its time, fuel and cost, or with the error that prevents it."""

    order: ParsedOrder
    steps: list[CalculationStep]
    problem: GmdeskError | None


def parse_post(world: World, side: Side, post: str) -> list[ParsedOrder]:
    """A game parses orders if it has a module `order_parser` with `parse_orders(world, side, sentences)`."""
    post_sentences = split_sentences(post)
    own = [sentence.text for sentence in post_sentences if not sentence.skip_reason]
    modules = [f"{game.package}.order_parser" for game in list_games_with_orders(world, side.id)]
    parser_module = next((import_module(module) for module in modules if find_spec(module)), None)
    orders: list[ParsedOrder] = list(
        parser_module.parse_orders(world, side, own) if parser_module else map(ParsedOrder, own)
    )
    if sum(bool(order.command) for order in orders) > MAX_ORDER_COUNT:
        raise InputError(say("A post may hold at most {most} orders.", most=MAX_ORDER_COUNT))
    return orders + [
        ParsedOrder(sentence.text, remark=sentence.skip_reason) for sentence in post_sentences if sentence.skip_reason
    ]


def preview_orders(codec: CommandCodec, orders: Iterable[ParsedOrder]) -> Iterator[OrderPreview]:
    """Preview each of `orders` in the world of `codec` as the earlier ones leave it."""
    for order in orders:
        if not order.command:
            yield OrderPreview(order, [], None)
            continue
        try:
            line = codec.split_line(order.command)
            preview = preview_action(codec.world, codec.registry.bind_action(codec.parse_action(line)))
        except GmdeskError as error:
            yield OrderPreview(order, [], error)
            continue
        steps = [*(step for event in preview.events for step in event.figures), *preview.steps]
        yield OrderPreview(order, steps, preview.error if line.forced else preview.problem)
        codec = CommandCodec(codec.registry, codec.world.create_fork(preview.changes))
