"""Measuring the range, and firing."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import Field

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action, Rolling
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.state.collection_fields import MappingField
from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.number_fields import NumberField
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Value, format_signed, say
from gmdesk_rules.games.airships.actions.fields import ArcField, create_mount_field
from gmdesk_rules.games.airships.messages import format_count
from gmdesk_rules.games.airships.procedures.damage import apply_hit, resolve_hit_effects, roll_damage
from gmdesk_rules.games.airships.procedures.dice import roll_successes
from gmdesk_rules.games.airships.procedures.gunnery import (
    GunVolley,
    add_damage_chance_steps,
    add_range_step,
    require_usable_guns,
    require_valid_target,
)
from gmdesk_rules.games.airships.procedures.requirements import require_in_play, require_phase
from gmdesk_rules.games.airships.queries.audiences import list_public_audience
from gmdesk_rules.games.airships.queries.vessels import (
    AirshipVessel,
    build_vessel,
    list_enemies_in_play,
    list_vessels_in_play,
)
from gmdesk_rules.games.airships.rules import gunnery
from gmdesk_rules.games.airships.rules.geometry import measure_range
from gmdesk_rules.games.airships.rules.gunnery import ShellType
from gmdesk_rules.games.airships.state.boxes import SheetSection
from gmdesk_rules.games.airships.state.designs import MAX_GUNS_PER_MOUNT, FiringArc, GunType
from gmdesk_rules.games.airships.state.pieces import Airship, AirshipId
from gmdesk_rules.games.airships.state.skirmish import SkirmishHouseRules, SkirmishPhase

_MAX_TARGETS_COMPARED = 8


class _TargetedAction(Action):
    """Base class of the actions of the airship `ship` against the airship `target`."""

    positional = ("ship", "target")

    ship: AirshipId = field("Airship")
    target: AirshipId = field("Target", "Enemies are offered by range, the nearest first.")

    @classmethod
    @field_suggestion("ship")
    def suggest_ship(cls, world: World) -> str | None:
        return next((vessel.ship.id for vessel in list_vessels_in_play(world) if not vessel.ship.fired), None)

    @classmethod
    @field_suggestion("target")
    def suggest_target(cls, world: World, ship: str) -> str | None:
        """Among the nearest enemies, suggest the one that the most guns can reach."""
        vessel = build_vessel(world, ship)
        candidates = [enemy for enemy in list_enemies_in_play(vessel) if vessel.can_target(enemy)]
        best = max(
            candidates[:_MAX_TARGETS_COMPARED],
            key=lambda enemy: vessel.select_guns_in_range(vessel.find_best_arc(enemy), enemy).total(),
            default=None,
        )
        return best.id if best else None

    @classmethod
    @field_choices("target")
    def list_targets(cls, world: World, ship: str) -> Ref:
        return Ref(Airship.table, among=[enemy.id for enemy in list_enemies_in_play(build_vessel(world, ship))])

    def measure_target(self, act: Act) -> tuple[AirshipVessel, AirshipVessel]:
        """Add steps for the range and the guns that bear, and return the vessels of `ship` and `target`."""
        if self.ship == self.target:
            raise RuleViolationError(say("A ship cannot be its own target."), "AS-06")
        vessel, target = build_vessel(act.world, self.ship), build_vessel(act.world, self.target)
        add_range_step(act, vessel.ship, target.ship)
        arcs = [format_count(arc, guns.total()) for arc, guns in vessel.group_guns_by_bearing_arc(target.ship).items()]
        act.add_step(say("Guns in range"), arcs, rule="AS-06")
        return vessel, target


class MeasureRange(_TargetedAction):
    """Measure the range to a target before firing, and count the guns that reach it from each arc."""

    verb = "measure"
    title = say("Measure the range")
    rules = ("AS-05", "AS-06")

    def apply(self, act: Act) -> None:
        vessel, target = self.measure_target(act)
        require_in_play(act, vessel)
        require_in_play(act, target)
        distance = measure_range(vessel.ship, target.ship)
        text = say("From {ship} to {target}: {range}.", ship=vessel.name, target=target.name, range=distance)
        act.event(text, "AS-05", audience=[vessel.ship.side])


class FireGuns(_TargetedAction, Rolling):
    """Fire one arc's guns at a target. Type by type, they roll to hit, to penetrate, and for the row struck."""

    verb = "fire"
    title = say("Open fire")
    rules = ("AS-01", "AS-05", "AS-06", "AS-07", "AS-08", "AS-09", "AS-10", "AS-12")

    arc: FiringArc | None = field("Arc", "Empty: the one with the most guns in range.", default=None)
    guns: dict[str, Annotated[int, Field(ge=0, le=MAX_GUNS_PER_MOUNT)]] = field(
        "Guns", "By mount. Hold some back for a second target. Empty: all that bear.", default_factory=dict
    )
    shell: ShellType = field(
        "Shell", "Fragmentation has −2 penetration and strikes the crew.", default=ShellType.PIERCING
    )
    modifier: int = field("Modifier", "To the gunners' skill, besides the target's jamming.", default=0, ge=-10, le=10)

    @classmethod
    @field_suggestion("arc")
    def suggest_arc(cls, world: World, ship: str, target: str) -> FiringArc:
        return build_vessel(world, ship).find_best_arc(world[Airship][target])

    @classmethod
    @field_suggestion("guns")
    def suggest_guns(cls, world: World, ship: str, target: str, arc: FiringArc | None = None) -> dict[str, int]:
        vessel, target_ship = build_vessel(world, ship), world[Airship][target]
        return dict(vessel.select_guns_in_range(arc or vessel.find_best_arc(target_ship), target_ship))

    @classmethod
    @field_choices("arc")
    def list_arcs(cls, world: World, ship: str, target: str) -> ArcField:
        return ArcField(list(build_vessel(world, ship).group_guns_by_bearing_arc(world[Airship][target])))

    @classmethod
    @field_choices("guns")
    def list_mounts(cls, world: World, ship: str) -> MappingField:
        return MappingField(create_mount_field(build_vessel(world, ship)), NumberField(is_integer=True))

    def apply(self, act: Act) -> None:
        vessel, target = self.measure_target(act)
        require_phase(act, SkirmishPhase.FIRE)
        require_in_play(act, vessel)
        require_in_play(act, target)
        arc = self.arc or vessel.find_best_arc(target.ship)
        guns = (
            +Counter(self.guns)
            if self.guns
            else vessel.select_guns_in_range(arc, target.ship) or _select_fallback_guns(vessel, arc)
        )
        if not guns:
            raise RuleViolationError(say("{name} has no gun in that arc: {arc}.", name=vessel.name, arc=arc), "AS-06")
        require_valid_target(act, vessel, target.ship, arc)
        require_usable_guns(act, vessel, target.ship, arc, guns, is_explicit=bool(self.guns))
        volleys = self._build_volleys(act, vessel, target, guns)
        impenetrable_reason = say("None of these guns can penetrate {target}.", target=target.name)
        act.require(any(volley.damage_chance for volley in volleys), "AS-08", impenetrable_reason)
        vessel.ship.fired = dict(Counter(vessel.ship.fired) + guns)
        vessel.ship.targets[target.ship.id] = arc
        was_runaway = target.ship.runaway
        for volley in volleys:
            self._roll_volley(act, vessel, target, volley)
        resolve_hit_effects(act, target, was_runaway=was_runaway)

    def _build_volleys(
        self, act: Act, vessel: AirshipVessel, target: AirshipVessel, guns: Mapping[str, int]
    ) -> list[GunVolley]:
        """Group `guns` into one volley per gun type, and add steps for their chances."""
        counts_by_gun: Counter[str] = Counter()
        for mount in sorted(guns):
            counts_by_gun[vessel.get_gun_type(mount).id] += guns[mount]
        hit_table, toughness = act.world.get_singleton(SkirmishHouseRules).hit_table, target.design.toughness
        hit_threshold = gunnery.compute_hit_threshold(
            vessel.design.skill, self.modifier - target.design.jamming, hit_table
        )
        working = say(
            "{base} − skill {skill}; jamming {jamming}, modifier {modifier}",
            base=gunnery.HIT_BASE[hit_table],
            skill=vessel.design.skill,
            jamming=format_signed(-target.design.jamming),
            modifier=format_signed(self.modifier),
        )
        act.add_step(say("To hit"), f"{hit_threshold}+", working, "AS-07")
        volleys = []
        for gun_id, count in counts_by_gun.items():
            gun = act.world[GunType][gun_id]
            strength = gunnery.compute_shell_strength(gun.penetration, self.shell)
            volleys.append(
                GunVolley(
                    gun, count, strength, hit_threshold, gunnery.compute_penetration_threshold(strength, toughness)
                )
            )
        add_damage_chance_steps(act, volleys, toughness)
        return volleys

    def _roll_volley(self, act: Act, vessel: AirshipVessel, target: AirshipVessel, volley: GunVolley) -> None:
        roller_id = vessel.ship.id
        hits = roll_successes(act, say("Hits"), volley.gun_count, volley.hit_threshold, roller_id, "AS-07")
        penetrations = 0
        if hits and volley.penetration_threshold:
            penetrations = roll_successes(
                act, say("Penetrations"), hits, volley.penetration_threshold, roller_id, "AS-08"
            )
        losses: Sequence[Value] = []
        if self.shell is ShellType.FRAGMENTATION:
            losses = [apply_hit(act, target, SheetSection.CREW) for _ in range(penetrations)]
        elif penetrations:
            losses = roll_damage(act, target, penetrations, roller_id)
        text = say(
            "{ship} fires at {target} with {guns}. Hits: {hits}. Struck: {losses}.",
            ship=vessel.name,
            target=target.name,
            guns=format_count(volley.gun.name, volley.gun_count),
            hits=hits,
            losses=losses or say("nothing"),
        )
        rule = "AS-09" if self.shell is ShellType.FRAGMENTATION else "AS-10"
        act.event(
            text,
            rule,
            Severity.GOOD if penetrations else Severity.PLAIN,
            audience=list_public_audience(vessel.ship, target.ship),
        )


def _select_fallback_guns(vessel: AirshipVessel, arc: FiringArc) -> Counter[str]:
    """Return the longest-range mount of `arc`, for when no gun of that arc is ready and in range.

    The rule violation names this mount, and a forced action fires it.
    """
    for guns in (vessel.ready_guns, vessel.working_guns):
        if mounts := [name for name in guns if arc in vessel.design.mounts[name].arcs]:
            max_range_mount = max(mounts, key=lambda name: vessel.get_gun_type(name).range)
            return Counter({max_range_mount: guns[max_range_mount]})
    return Counter()
