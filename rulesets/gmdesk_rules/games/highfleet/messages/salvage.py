"""Messages for salvage offers and prisoners."""

from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, say
from gmdesk_rules.games.highfleet.queries.salvage import compute_salvage_minutes, get_salvage_deadline
from gmdesk_rules.games.highfleet.rules.game_time import describe_duration, describe_time
from gmdesk_rules.games.highfleet.rules.salvage import count_survivors, list_remaining_work
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.wrecks import SalvageWork, WreckSite


def describe_captives(fleet: Fleet) -> Message:
    return say("Prisoners: {prisoners}; pressed crew: {pressed}.", prisoners=fleet.prisoners, pressed=fleet.pressed)


def describe_salvage_options(world: World, site: WreckSite, side: str) -> dict[SalvageWork, Message]:
    """Return the yield and the duration of each kind of work that remains at `site` (HF-36)."""
    own_count, enemy_count = count_survivors(site, side)
    yields = {
        SalvageWork.SURVIVORS: say("rescue {own} of ours and {enemies} of theirs", own=own_count, enemies=enemy_count),
        SalvageWork.FUEL: say("pump {tonnes} t of fuel", tonnes=site.fuel),
        SalvageWork.PARTS: say("strip spare parts ×{parts}", parts=site.parts),
        SalvageWork.CIPHERS: say("search the radio rooms"),
    }
    return {
        work: say(
            "{work} ({time})", work=yields[work], time=describe_duration(compute_salvage_minutes(world, site, work))
        )
        for work in list_remaining_work(site)
    }


def describe_salvage_offer(world: World, site: WreckSite, fleet: Fleet) -> Message:
    offers = list(describe_salvage_options(world, site, fleet.side).values())
    return say(
        "Until {time}, {fleet} can: {offers}.",
        time=describe_time(get_salvage_deadline(world, site)),
        fleet=fleet.name,
        offers=offers,
    )
