"""Recording the contacts and bearings of each side, and creating the stops for new ones (HF-20, HF-21)."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.core import Answer
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.messages.knowledge import describe_bearing, describe_contact
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.procedures.strikes.stops import warn_of_strike
from gmdesk_rules.games.highfleet.queries.knowledge import TRACK_RETENTION_MINUTES, build_known_city_id
from gmdesk_rules.games.highfleet.queries.sides import is_player, list_fleet_audience
from gmdesk_rules.games.highfleet.queries.stops import should_stop_clock
from gmdesk_rules.games.highfleet.rules.order_queues import release_contact_orders
from gmdesk_rules.games.highfleet.rules.sensors import SensorNode, compute_range_step
from gmdesk_rules.games.highfleet.state.arsenal import RadarMode
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.knowledge import Bearing, Contact, DetectionMethod, KnownCity
from gmdesk_rules.games.highfleet.state.settings import ClockStops
from gmdesk_rules.games.highfleet.state.stop_topics import CONTACT_TOPIC, WATCH_TOPIC
from gmdesk_rules.games.highfleet.state.time_units import MINUTES_PER_HOUR


class _NewTrack(NamedTuple):
    """A track that has no number yet, and the fleet that detected it."""

    track: Contact | Bearing
    fleet: Fleet


class TrackRecorder:
    """Maintains each side's active tracks. They have no timestamp, so repeating an observation changes no saved row."""

    def __init__(self, simulation: SimulationContext) -> None:
        self._simulation = simulation
        self._world = world = simulation.world
        self.contacts = {(contact.side, contact.source): contact for contact in world[Contact].where(lost=None)}
        self.bearings = {(bearing.listener, bearing.source): bearing for bearing in world[Bearing].where(lost=None)}
        self._new_tracks: list[_NewTrack] = []

    def update_contact(
        self, side: str, source: str, target: SensorNode | None, observers: Mapping[str, DetectionMethod]
    ) -> None:
        contact = self.contacts.get((side, source))
        if not target or not observers:
            if contact:
                contact.lost, contact.locked_by = self._simulation.clock.now, None
                del self.contacts[side, source]
        elif contact:
            if (contact.at, contact.echo) != (target.position, target.echo):
                contact.at, contact.echo = target.position, target.echo
        else:
            first_observer = min(observers)
            contact = Contact(
                side=side,
                number=0,
                observer="",
                source=source,
                at=target.position,
                echo=target.echo,
                means=observers[first_observer],
            )
            self.contacts[side, source] = contact
            for address in observers:
                self._new_tracks.append(_NewTrack(contact, self._get_fleet(address)))

    def update_bearing(self, listener: SensorNode, emitter: SensorNode, distance: int) -> None:
        key, hour, step = (
            (listener.address, emitter.address),
            listener.position.compute_bearing(emitter.position) or 12,
            compute_range_step(distance),
        )
        if (bearing := self.bearings.get(key)) and bearing.side == listener.side:
            if (bearing.origin, bearing.hour, bearing.step) != (listener.position, hour, step):
                bearing.origin, bearing.hour, bearing.step = listener.position, hour, step
            return
        self.mark_bearing_lost(*key)
        fleet = self._get_fleet(listener.address)
        self.bearings[key] = Bearing(
            side=fleet.side,
            number=0,
            observer="",
            source=emitter.address,
            listener=listener.address,
            origin=listener.position,
            hour=hour,
            step=step,
        )
        self._new_tracks.append(_NewTrack(self.bearings[key], fleet))

    def mark_bearing_lost(self, listener: str, emitter: str) -> None:
        if bearing := self.bearings.pop((listener, emitter), None):
            bearing.lost = self._simulation.clock.now
            # Lost bearings of non-player factions are never shown, and one round creates hundreds.
            if not is_player(self._world, bearing.side):
                self._world[Bearing].remove(bearing.id)

    def record_detected_city(self, observer: SensorNode, position: Hex) -> None:
        """Add the city at `position` to the map of the side of `observer`, without its name."""
        known_cities, id = self._world[KnownCity], build_known_city_id(observer.side or "", position)
        if observer.is_player and id not in known_cities:
            fleet = self._get_fleet(observer.address)
            known_cities.add(KnownCity(id=id, side=fleet.side, at=position))
            self._simulation.act.event(
                say("{fleet} finds a city at {hex}.", fleet=fleet.name, hex=str(position)),
                "HF-20",
                audience=list_fleet_audience(self._simulation.world, fleet),
            )

    def report_new_tracks(self) -> None:
        """Number and report the new tracks. Their order depends only on what the side can observe."""
        new_tracks, self._new_tracks = sorted(self._new_tracks, key=_get_track_sort_key), []
        for _, group in groupby(new_tracks, lambda new_track: new_track.fleet.id):
            fleet_tracks = list(group)
            fleet = fleet_tracks[0].fleet
            tracks = [new_track.track for new_track in fleet_tracks]
            notable_tracks = [track for track in tracks if self._is_notable(track, fleet)]
            duplicates = [track for track in tracks if self._is_duplicate_bearing(track)]
            for track in tracks:
                if not track.number:
                    self._register_track(track, fleet)
            self._notify_fleet(
                fleet,
                tracks if fleet.watchful else [candidate for candidate in tracks if candidate not in duplicates],
                notable_tracks,
            )

    @cached_property
    def _tracks_by_source(self) -> defaultdict[tuple[str, str], list[Contact | Bearing]]:
        """The numbered tracks, active or lost, by side id and source address."""
        tracks_by_source = defaultdict[tuple[str, str], list[Contact | Bearing]](list)
        tracks: list[Contact | Bearing] = [*self._world[Contact], *self._world[Bearing]]
        for track in tracks:
            tracks_by_source[track.side, track.source].append(track)
        return tracks_by_source

    def _is_notable(self, track: Contact | Bearing, fleet: Fleet) -> bool:
        """Return whether `track` justifies a stop: its side has no active or recently lost track of the source."""
        cutoff_time = (
            self._simulation.clock.now - self._world.get_singleton(ClockStops).regained_hours * MINUTES_PER_HOUR
        )
        recent_tracks = [
            other
            for other in self._tracks_by_source[track.side, track.source]
            if other.lost is None or other.lost > cutoff_time
        ]
        if isinstance(track, Bearing):
            return not recent_tracks
        # A contact is notable if the side had only a bearing, or if the source has come nearer undetected.
        distance = fleet.at.measure_distance(track.at)
        return not any(
            isinstance(other, Contact) and fleet.at.measure_distance(other.at) <= distance for other in recent_tracks
        )

    def _is_duplicate_bearing(self, track: Contact | Bearing) -> bool:
        """Return whether the side already has an active bearing on the same source from the same hex."""
        return isinstance(track, Bearing) and any(
            isinstance(other, Bearing) and other.lost is None and other.origin == track.origin
            for other in self._tracks_by_source[track.side, track.source]
        )

    def _register_track(self, track: Contact | Bearing, fleet: Fleet) -> None:
        series = "contact" if isinstance(track, Contact) else "bearing"
        track.number, track.observer = self._simulation.allocate_number(f"{track.side}.{series}s"), fleet.name
        track.id = f"{track.side}-{track.number}"
        self._tracks_by_source[track.side, track.source].append(track)
        self._world.get_table(track.table).add(track)

    def _notify_fleet(
        self, fleet: Fleet, tracks: Sequence[Contact | Bearing], notable_tracks: Sequence[Contact | Bearing]
    ) -> None:
        simulation, act = self._simulation, self._simulation.act
        if any(order.on_contact for order in fleet.orders):
            simulation.invalidate_entity(fleet)
            fleet.orders = release_contact_orders(fleet.orders)
        tracks = [
            candidate
            for candidate in tracks
            if not (isinstance(candidate, Contact) and warn_of_strike(simulation, fleet, candidate))
        ]
        if not tracks or not is_player(self._world, fleet.side):
            return
        texts = [
            describe_contact(candidate) if isinstance(candidate, Contact) else describe_bearing(candidate)
            for candidate in tracks
        ]
        text = say("{fleet} has a new contact: {contacts}.", fleet=fleet.name, contacts=texts)
        rule = "HF-20" if isinstance(tracks[0], Contact) else "HF-21"
        # A fleet in the same hex is a meeting, which has a stop of its own.
        is_distant = any(
            isinstance(candidate, Bearing) or candidate.at != fleet.at
            for candidate in tracks
            if candidate in notable_tracks
        )
        if not (fleet.watchful or (is_distant and should_stop_clock(self._world, CONTACT_TOPIC))):
            act.event(text, rule, audience=list_fleet_audience(act.world, fleet))
            return
        topic, fleet.watchful = WATCH_TOPIC if fleet.watchful else CONTACT_TOPIC, False
        act.tell([fleet.side], text, rule)
        act.add_step(say("In truth"), [self._world.get_entity(track.source).display_name for track in tracks])
        act.create_stop(
            topic,
            fleet,
            text,
            _build_contact_answers(fleet),
            side=fleet.side,
            asked=say("{contact} What does it do?", contact=text),
            rule=rule,
        )

    def _get_fleet(self, address: str) -> Fleet:
        return self._world[Fleet][address.partition("/")[2]]


def remove_expired_tracks(world: World, now: int) -> None:
    for table in (world[Contact], world[Bearing]):
        for track in table:
            if track.lost is not None and now - track.lost > TRACK_RETENTION_MINUTES:
                table.remove(track.id)


def _get_track_sort_key(new_track: _NewTrack) -> tuple[str, bool, tuple[int, int], str, str]:
    track = new_track.track
    if isinstance(track, Contact):
        return new_track.fleet.id, False, track.at, track.echo, track.source
    return new_track.fleet.id, True, (track.hour, track.step), "", track.source


def _build_contact_answers(fleet: Fleet) -> list[Answer]:
    answers = [
        Answer(key="on", label=say("Carry on")),
        Answer(key="stay", label=say("Drop all orders and land"), verb="halt", values={"fleet": fleet.id}),
    ]
    if fleet.radar is not RadarMode.OFF:
        values = {"fleet": fleet.id, "mode": RadarMode.OFF.value, "now": True}
        answers.append(Answer(key="dark", label=say("Radar off, and carry on"), verb="radar", values=values))
    return answers
