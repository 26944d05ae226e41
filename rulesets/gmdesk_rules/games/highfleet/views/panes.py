"""The declarations of the game's panes. Each view is imported when it is first shown."""

from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.panes import Pane, Shortcut
lazy from gmdesk_rules.games.highfleet.views.cities import build_city_listings, build_known_city_listings
lazy from gmdesk_rules.games.highfleet.views.commanders import build_commander_listings
lazy from gmdesk_rules.games.highfleet.views.fleets import build_fleet_listings
lazy from gmdesk_rules.games.highfleet.views.known_map import build_known_map
lazy from gmdesk_rules.games.highfleet.views.radio import build_known_radio_listings, build_radio_listings
lazy from gmdesk_rules.games.highfleet.views.timers import build_timer_listings
lazy from gmdesk_rules.games.highfleet.views.world_map import build_world_map

_RUN_SHORTCUT = Shortcut("space", "run", say("run"), at_once=True)

PANES = (
    Pane(
        "map",
        say("Map"),
        10,
        lambda world: build_world_map(world),
        _RUN_SHORTCUT,
        share=62,
        known=lambda world, side: build_known_map(world, side),
        about=say(
            "The world as it really is. Stand on a fleet and draw its route, then run the clock with space."
            " On a blank map, start with `generate` and `enlist`."
        ),
    ),
    Pane(
        "fleets",
        say("Fleets"),
        20,
        lambda world: build_fleet_listings(world),
        _RUN_SHORTCUT,
        known=lambda world, side: build_fleet_listings(world, side),
        about=say(
            "Each fleet's stores, ships and queue of orders. In the details, + and - move an order, and 0 takes it out."
        ),
    ),
    Pane(
        "cities",
        say("Cities"),
        30,
        lambda world: build_city_listings(world),
        _RUN_SHORTCUT,
        known=lambda world, side: build_known_city_listings(world, side),
        about=say("Garrisons and markets. A fleet that has landed in a city can trade there."),
    ),
    Pane(
        "radio",
        say("Radio"),
        40,
        lambda world: build_radio_listings(world),
        _RUN_SHORTCUT,
        share=45,
        known=lambda world, side: build_known_radio_listings(world, side),
        about=say("Each radiogram as sent and as heard, and every side's contacts and bearings."),
    ),
    Pane(
        "characters",
        say("Characters"),
        50,
        lambda world: build_commander_listings(world),
        _RUN_SHORTCUT,
        share=25,
        known=lambda world, side: build_commander_listings(world, side),
        about=say("The tarkhans: gold, reputation and the morale of their fleets."),
    ),
    Pane(
        "timers",
        say("Timers"),
        55,
        lambda world: build_timer_listings(world),
        _RUN_SHORTCUT,
        share=55,
        known=lambda world, side: build_timer_listings(world, side),
        about=say("The questions that wait, and all that counts down, soonest first. Add your own reminders here."),
    ),
)
