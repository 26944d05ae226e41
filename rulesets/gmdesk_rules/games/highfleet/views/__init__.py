"""The game's panes."""

from functools import partial

from gmdesk_rules.engine.ruleset import on_first_use
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.panes import Pane, Shortcut

_view = partial(on_first_use, __name__)
_RUN_SHORTCUT = Shortcut("space", "run", say("run"), at_once=True)

PANES = (
    Pane(
        "map",
        say("Map"),
        10,
        _view("world_map.build_world_map"),
        _RUN_SHORTCUT,
        share=62,
        known=_view("known_map.build_known_map"),
        about=say(
            "The world as it really is. Stand on a fleet and draw its route, then run the clock with space."
            " On a blank map, start with `generate` and `enlist`."
        ),
    ),
    Pane(
        "fleets",
        say("Fleets"),
        20,
        _view("fleets.build_fleet_listings"),
        _RUN_SHORTCUT,
        known=_view("fleets.build_fleet_listings"),
        about=say(
            "Each fleet's stores, ships and queue of orders. In the details, + and - move an order, and 0 takes it out."
        ),
    ),
    Pane(
        "cities",
        say("Cities"),
        30,
        _view("cities.build_city_listings"),
        _RUN_SHORTCUT,
        known=_view("cities.build_known_city_listings"),
        about=say("Garrisons and markets. A fleet that has landed in a city can trade there."),
    ),
    Pane(
        "radio",
        say("Radio"),
        40,
        _view("radio.build_radio_listings"),
        _RUN_SHORTCUT,
        share=45,
        known=_view("radio.build_known_radio_listings"),
        about=say("Each radiogram as sent and as heard, and every side's contacts and bearings."),
    ),
    Pane(
        "characters",
        say("Characters"),
        50,
        _view("commanders.build_commander_listings"),
        _RUN_SHORTCUT,
        share=25,
        known=_view("commanders.build_commander_listings"),
        about=say("The tarkhans: gold, reputation and the morale of their fleets."),
    ),
    Pane(
        "timers",
        say("Timers"),
        55,
        _view("timers.build_timer_listings"),
        _RUN_SHORTCUT,
        share=55,
        known=_view("timers.build_timer_listings"),
        about=say("The questions that wait, and all that counts down, soonest first. Add your own reminders here."),
    ),
)
