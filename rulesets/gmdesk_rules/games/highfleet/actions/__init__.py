"""The game's actions."""

from gmdesk_rules.games.highfleet.actions import (
    battles,
    beginnings,
    cities,
    clock,
    combat,
    commanders,
    detaching,
    docks,
    enemy,
    flights,
    formation,
    intelligence,
    queues,
    radio,
    steps,
    timers,
    trade,
)
from gmdesk_rules.games.highfleet.strikes import actions as strikes
from gmdesk_rules.games.highfleet.tactical import actions as tactical

ACTIONS = (
    *clock.ACTIONS,
    *flights.ACTIONS,
    *steps.ACTIONS,
    *docks.ACTIONS,
    *queues.ACTIONS,
    *formation.ACTIONS,
    *detaching.ACTIONS,
    *battles.ACTIONS,
    *tactical.ACTIONS,
    *strikes.ACTIONS,
    *combat.ACTIONS,
    *enemy.ACTIONS,
    *intelligence.ACTIONS,
    *timers.ACTIONS,
    *trade.ACTIONS,
    *cities.ACTIONS,
    *radio.ACTIONS,
    *commanders.ACTIONS,
    *beginnings.ACTIONS,
)
