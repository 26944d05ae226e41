"""Messages for amounts of gold, fuel, hexes and catalogue entries."""

from collections.abc import Mapping

from gmdesk_rules.engine.state.models import Entity
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, Value, say, say_plural


def describe_gold(amount: int) -> Message:
    return say("{gold} gold", gold=amount)


def describe_tonnes(amount: int) -> Message:
    return say("{tonnes} t", tonnes=amount)


def describe_hex_count(count: int | None) -> Message:
    return say("unlimited") if count is None else say_plural("{n} hex", "{n} hexes", count)


def describe_counts(world: World, entity_type: type[Entity], counts: Mapping[str, int]) -> list[Value]:
    return [
        say("{name} ×{count}", name=world[entity_type].get_name(id), count=n)
        for id, n in counts.items()
        if n and id in world[entity_type]
    ]
