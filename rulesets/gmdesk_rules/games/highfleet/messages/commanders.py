"""Messages for a commander's reputation, status and class."""

from collections.abc import Iterator

from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Value, say
from gmdesk_rules.games.highfleet.queries.trade import list_starting_ship_classes
from gmdesk_rules.games.highfleet.rules.trade import apply_discount
from gmdesk_rules.games.highfleet.state.commanders import (
    MAX_STANDING,
    Commander,
    CommanderClass,
    CommanderStatus,
    Trait,
)


def describe_reputation(trait: Trait, standing: int) -> Value:
    if not standing:
        return say("no reputation")
    reputation = trait.high if standing > 0 else trait.low
    return (
        say("{pole} (extreme)", pole=reputation)
        if abs(standing) == MAX_STANDING
        else say("{pole} (moderate)", pole=reputation)
    )


def describe_afflictions(commander: Commander) -> Iterator[Value]:
    if commander.health is not CommanderStatus.ABOARD:
        yield commander.health
    if commander.wounded and commander.health is not CommanderStatus.DEAD:
        yield say("wounded")


def describe_class_bonuses(commander_class: CommanderClass) -> Iterator[Value]:
    if commander_class.ship_discount:
        yield say("{percent}% off starting ships", percent=commander_class.ship_discount)
    if commander_class.crew_discount:
        yield say("{percent}% off hiring crew", percent=commander_class.crew_discount)
    if commander_class.parts:
        yield say("spare parts at the start: {parts}", parts=commander_class.parts)
    if commander_class.forecasts:
        yield say("learns what nearby cities will want")


def describe_starting_ships(world: World, commander_class: CommanderClass) -> Value:
    """List the starting ship classes of `commander_class` with their discounted prices, most expensive first."""
    return [
        f"{design.name} {apply_discount(design.price, commander_class.ship_discount)}"
        for design in list_starting_ship_classes(world, commander_class)
    ] or say("none")
