"""The parser of the orders in a player's post: words become tokens, clauses become steps, and steps commands.

Ambiguous text is left for the master to read, and is never guessed.
"""

from collections.abc import Iterable, Iterator

from gmdesk_rules.engine.orders.parser import ParsedOrder
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.games.highfleet.order_parser.commands import CommandWriter
from gmdesk_rules.games.highfleet.order_parser.sentences import PostParser


def parse_orders(world: World, side: Side, sentences: Iterable[str]) -> Iterator[ParsedOrder]:
    writer = CommandWriter(world, side)
    return writer.convert_segments(PostParser(writer.build_vocabulary()).parse_sentences(sentences))
