"""The context that procedures receive from an action or from the clock simulation."""

from collections.abc import Sequence

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.core import Stop
from gmdesk_rules.engine.text import Value
from gmdesk_rules.games.highfleet.queries.locations import format_location
from gmdesk_rules.games.highfleet.queries.squadrons import build_squadron
from gmdesk_rules.games.highfleet.rules.squadrons import Squadron
from gmdesk_rules.games.highfleet.state.cities import City
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.knowledge import Contact, NamedCounter
from gmdesk_rules.games.highfleet.state.radio import Intercept
from gmdesk_rules.games.highfleet.state.settings import Clock
from gmdesk_rules.games.highfleet.state.stop_topics import BATTLE_TOPIC, MEETING_TOPIC
from gmdesk_rules.games.highfleet.state.strikes import Strike
from gmdesk_rules.games.highfleet.state.timers import Timer, TimerKind
from gmdesk_rules.games.highfleet.state.values import MAX_COUNT


class SimulationContext:
    """The context outside a clock run, where the state is always current and no event queue exists.

    `ClockSimulation` overrides the methods that must update its caches and its event queue.
    """

    def __init__(self, act: Act) -> None:
        self.act = act
        self.world = act.world
        self.clock = act.world.get_singleton(Clock)

    def get_squadron(self, fleet: Fleet) -> Squadron:
        """Return the squadron of `fleet`, with its flight progress updated to the current time."""
        return build_squadron(self.world, fleet)

    def format_location(self, position: Hex) -> str:
        return format_location(self.world, position)

    def has_just_arrived(self, fleet: Fleet) -> bool:
        """Return whether `fleet` entered its hex in the minute that the clock is processing."""
        return False

    def invalidate_entity(self, entity: Fleet | City | Strike) -> None:
        """Discard the cached state and the scheduled events of `entity`.

        Call this before changing a fleet's orders, ships, side or hex, a city's owner, or a strike's hex or time.
        """

    def remove_entity(self, entity: Fleet | Strike) -> None:
        self.invalidate_entity(entity)
        self.mark_contacts_lost(entity)
        self.world.get_table(entity.table).remove(entity.id)
        # An entity created and removed in one run is never saved, so no cascade would delete its timers and stops.
        for table in (self.world[Timer], self.world[Stop]):
            for orphan in table.where(about=entity.address):
                table.remove(orphan.id)
        if isinstance(entity, Fleet):
            for topic in (MEETING_TOPIC, BATTLE_TOPIC):
                for stop in self.world[Stop].where(topic=f"{topic} {entity.id}"):
                    self.world[Stop].remove(stop.id)

    def mark_contacts_lost(self, entity: Fleet | Strike) -> None:
        """Mark all contacts with `entity` as lost, without waiting for the next sensor sweep."""
        for contact in self.world[Contact].where(source=entity.address, lost=None):
            contact.lost, contact.locked_by = self.clock.now, None

    def schedule_timer(self, timer: Timer) -> None:
        """Add `timer` to the world, or reschedule it after its `due` has changed."""
        self.world[Timer].add(timer)

    def list_detection_timers(self, fleet: Fleet) -> list[Timer]:
        return self.world[Timer].where(fleet=fleet.id, kind=TimerKind.DETECTION)

    def schedule_intercepts(self, intercepts: Sequence[Intercept]) -> None:
        """Schedule the arrival of the pending `intercepts`."""

    def allocate_number(self, series: str) -> int:
        """Increment the counter `series` and return its value. The first value is 1."""
        counters = self.world[NamedCounter]
        counter = counters.get(series) or counters.add(NamedCounter(id=series))
        counter.last += 1
        return counter.last

    def roll_die(self, face_count: int, roller_id: str, rule: str, label: Value) -> int:
        """Roll one die with `face_count` faces. Return 0 without rolling if `face_count` is not positive."""
        return self.act.roll(f"1d{min(face_count, MAX_COUNT)}", roller_id, rule, label).total if face_count > 0 else 0
