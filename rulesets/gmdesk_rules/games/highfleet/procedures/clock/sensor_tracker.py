"""Incremental tracking of which sensor nodes detect each other (HF-16, HF-17, HF-19 to HF-21).

A sweep examines only the changed nodes and their neighbours. Its result depends only on the current positions, so the
full sweep at the start of a run finds nothing that the previous run missed.
"""

from collections import defaultdict
from collections.abc import Mapping

from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.games.highfleet.procedures import alarms, meetings
from gmdesk_rules.games.highfleet.procedures.clock.track_recorder import TrackRecorder
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.queries.knowledge import create_known_city
from gmdesk_rules.games.highfleet.queries.sensors import create_city_node
from gmdesk_rules.games.highfleet.queries.timers import find_timer_subject
from gmdesk_rules.games.highfleet.rules.sensors import (
    VISUAL_DETECTION_RADIUS,
    SensorNode,
    SensorRadii,
    compute_elint_range,
    find_detection_method,
)
from gmdesk_rules.games.highfleet.rules.spatial_index import SpatialIndex
from gmdesk_rules.games.highfleet.state.cities import City
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.knowledge import DetectionMethod, EchoType, KnownCity
from gmdesk_rules.games.highfleet.state.timers import Timer, TimerKind


class SensorTracker:
    def __init__(self, simulation: SimulationContext, cities: Mapping[Hex, City]) -> None:
        self._simulation = simulation
        self._world = simulation.world
        self._cities = cities
        self._track_recorder = TrackRecorder(simulation)
        self._nodes: dict[str, SensorNode] = {}
        self._mobile_index, self._city_index = SpatialIndex(), SpatialIndex()
        self._max_radii = SensorRadii()
        self._max_city_radar_radius = 0
        self._neighbours: defaultdict[str, set[str]] = defaultdict(set)
        self._observers: defaultdict[tuple[str, str], dict[str, DetectionMethod]] = defaultdict(dict)
        self._observing_sides: dict[tuple[str, str], str] = {}
        """The observer's side, by the addresses of an observer and a target that it detects."""
        self._changed_nodes: dict[str, Hex] = {}
        """The position at the last sweep of each node that has changed since, by address."""
        for city in cities.values():
            self.update_node(create_city_node(simulation.world, city))
        self._changed_nodes.clear()
        self._load_saved_state()

    @property
    def needs_sweep(self) -> bool:
        return bool(self._changed_nodes or self._dirty_pairs or self._dirty_contacts or self._dirty_positions)

    def update_node(self, node: SensorNode) -> None:
        if self._nodes.get(node.address) == node:
            return
        self.remove_node(node.address)
        self._nodes[node.address] = node
        self._changed_nodes.setdefault(node.address, node.position)
        self._get_index(node).add_node(node)
        if node.echo is EchoType.CITY:
            self._max_city_radar_radius = max(self._max_city_radar_radius, node.radar_radius)
        max_radii = self._max_radii
        if (
            node.radar_radius > max_radii.radar
            or node.elint_radius > max_radii.elint
            or node.infrared_radius > max_radii.infrared
        ):
            self._max_radii = SensorRadii(
                *map(max, max_radii, (node.radar_radius, node.elint_radius, node.infrared_radius), strict=False)
            )

    def remove_node(self, address: str) -> None:
        if node := self._nodes.pop(address, None):
            self._get_index(node).remove_node(node)
            self._changed_nodes.setdefault(address, node.position)

    def run_sweep(self) -> None:
        changed_nodes, self._changed_nodes = self._changed_nodes, {}
        for address, previous_position in changed_nodes.items():
            self._update_neighbours(address)
            self._dirty_positions.add(previous_position)
            if node := self._nodes.get(address):
                self._dirty_positions.add(node.position)
        for position in sorted(self._dirty_positions & self._cities.keys()):
            self._update_city_presence(self._cities[position])
        for observer, target in sorted(self._dirty_pairs):
            self._update_pair(observer, target)
        for observer_address, position in sorted(self._detected_cities):
            self._track_recorder.record_detected_city(self._nodes[observer_address], position)
        for side, target in sorted(self._dirty_contacts):
            self._track_recorder.update_contact(side, target, self._nodes.get(target), self._observers[side, target])
        for pending in (self._dirty_positions, self._dirty_pairs, self._detected_cities, self._dirty_contacts):
            pending.clear()
        self._track_recorder.report_new_tracks()

    def detect_head_on_meetings(self, address: str, origin: Hex, move_origins: Mapping[str, Hex]) -> None:
        """Start a meeting with each fleet that swapped hexes with the fleet at `address` in this minute (HF-03)."""
        node = self._nodes[address]
        for other in sorted(self._mobile_index.list_nodes_near(origin, 0)):
            has_swapped = other.position == origin and move_origins.get(other.address) == node.position
            if has_swapped and other.side != node.side and meetings.is_meeting_initiator(node, other):
                meetings.start_meeting(self._simulation, self._get_fleet(address), self._get_fleet(other.address))

    def _load_saved_state(self) -> None:
        """Mark all saved tracks, timers and meetings for the first sweep, as the master may have edited anything."""
        world, timers = self._world, self._world[Timer]
        self._dirty_contacts = set(self._track_recorder.contacts)
        self._dirty_pairs = set(self._track_recorder.bearings)
        detections = timers.where(kind=TimerKind.DETECTION)
        self._detection_pairs = {
            (detection.about or "", f"{Fleet.table}/{detection.fleet}") for detection in detections
        }
        self._meeting_pairs = {
            (fleet.address, f"{Fleet.table}/{other}") for fleet in world[Fleet] for other in fleet.met
        }
        self._dirty_pairs |= self._detection_pairs | self._meeting_pairs
        informers = (find_timer_subject(world, timer) for timer in timers.where(kind=TimerKind.INFORMERS))
        self._dirty_positions = {city.at for city in informers if isinstance(city, City)}
        self._detected_cities: set[tuple[str, Hex]] = set()

    def _get_index(self, node: SensorNode) -> SpatialIndex:
        return self._city_index if node.echo is EchoType.CITY else self._mobile_index

    def _get_fleet(self, address: str) -> Fleet:
        return self._world[Fleet][address.partition("/")[2]]

    def _update_neighbours(self, address: str) -> None:
        """Recompute the neighbours of the node at `address`, and mark its previous and current pairs as dirty."""
        node, previous = self._nodes.get(address), self._neighbours[address]
        self._neighbours[address] = current = self._find_neighbours(node) if node else set()
        for other in previous - current:
            self._neighbours[other].discard(address)
        for other in current - previous:
            self._neighbours[other].add(address)
        for other in previous | current:
            self._dirty_pairs.update(((address, other), (other, address)))

    def _find_neighbours(self, node: SensorNode) -> set[str]:
        """Return the addresses of the other sides' nodes that could detect `node` or be detected by it."""
        max_radii, position, side = self._max_radii, node.position, node.side
        own_radius = max(node.radar_radius, node.infrared_radius, node.detection_radius)
        search_radius = max(
            own_radius,
            VISUAL_DETECTION_RADIUS,
            max_radii.radar,
            max_radii.infrared,
            compute_elint_range(node.elint_radius, max_radii.radar),
            compute_elint_range(max_radii.elint, node.radar_radius),
        )
        candidates = self._mobile_index.list_nodes_near(position, search_radius)
        if node.echo is not EchoType.CITY:
            city_radar_radius = self._max_city_radar_radius
            candidates += self._city_index.list_nodes_near(
                position,
                max(
                    own_radius,
                    VISUAL_DETECTION_RADIUS,
                    city_radar_radius,
                    compute_elint_range(node.elint_radius, city_radar_radius),
                ),
            )
        return {
            other.address
            for other in candidates
            if other.side != side
            and (distance := position.measure_distance(other.position)) <= search_radius
            and distance
            <= max(
                own_radius,
                other.radar_radius,
                other.infrared_radius,
                other.detection_radius,
                compute_elint_range(node.elint_radius, other.radar_radius),
                compute_elint_range(other.elint_radius, node.radar_radius),
            )
        }

    def _update_pair(self, observer_address: str, target_address: str) -> None:
        """Update the bearing, contact, detection timer and meeting of one observer and one target."""
        observer, target = self._nodes.get(observer_address), self._nodes.get(target_address)
        if not observer or not target or observer.side == target.side:
            self._update_observation(observer_address, target_address, None, None)
            self._track_recorder.mark_bearing_lost(observer_address, target_address)
            self._reset_detection_timer(observer_address, target_address)
            self._end_meeting(observer_address, target_address)
            return
        distance = observer.position.measure_distance(target.position)
        if 0 < distance <= compute_elint_range(observer.elint_radius, target.radar_radius):
            self._track_recorder.update_bearing(observer, target, distance)
        else:
            self._track_recorder.mark_bearing_lost(observer_address, target_address)
        method = find_detection_method(observer, target, distance)
        if target.echo is EchoType.CITY:
            if method:
                self._detected_cities.add((observer_address, target.position))
            return
        self._update_observation(observer_address, target_address, observer.side, method)
        if target.is_player and observer.detection_radius and distance <= observer.detection_radius:
            self._detection_pairs.add((observer_address, target_address))
            alarms.start_detection_timer(self._simulation, observer, target)
        else:
            self._reset_detection_timer(observer_address, target_address)
        if not distance and meetings.is_meeting_initiator(observer, target):
            self._meeting_pairs.add((observer_address, target_address))
            meetings.update_meeting(
                self._simulation,
                self._get_fleet(observer_address),
                self._get_fleet(target_address).id,
                is_same_hex=True,
            )
        else:
            self._end_meeting(observer_address, target_address)

    def _update_observation(self, observer: str, target: str, side: str | None, method: DetectionMethod | None) -> None:
        if previous_side := self._observing_sides.pop((observer, target), None):
            del self._observers[previous_side, target][observer]
            self._dirty_contacts.add((previous_side, target))
        if side and method:
            self._observing_sides[observer, target] = side
            self._observers[side, target][observer] = method
            self._dirty_contacts.add((side, target))

    def _reset_detection_timer(self, watcher: str, target: str) -> None:
        """Remove the detection timer of `watcher` on `target`, which has left its radius (HF-16)."""
        if (watcher, target) in self._detection_pairs:
            self._detection_pairs.remove((watcher, target))
            self._world[Timer].remove(alarms.build_detection_timer_id(watcher, target))

    def _end_meeting(self, address: str, other_address: str) -> None:
        if (address, other_address) in self._meeting_pairs:
            self._meeting_pairs.remove((address, other_address))
            if fleet := self._world[Fleet].get(address.partition("/")[2]):
                meetings.update_meeting(self._simulation, fleet, other_address.partition("/")[2], is_same_hex=False)

    def _update_city_presence(self, city: City) -> None:
        player_nodes = (
            node
            for node in self._mobile_index.list_nodes_near(city.at, 0)
            if node.is_player and node.position == city.at
        )
        present_sides = {node.side for node in player_nodes if node.side}
        for side in present_sides:
            self._world[KnownCity].add(create_known_city(self._world, side, city))
        alarms.update_informer_timers(self._simulation, city, present_sides)
