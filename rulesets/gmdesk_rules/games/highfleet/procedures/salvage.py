"""Salvage jobs, rescued survivors and prisoners (HF-34, HF-36, HF-37)."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.calculation import RuleViolation
from gmdesk_rules.engine.state.core import Answer
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.messages.quantities import describe_tonnes
from gmdesk_rules.games.highfleet.messages.salvage import describe_salvage_offer, describe_salvage_options
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.queries.projection import FleetProjection
from gmdesk_rules.games.highfleet.queries.salvage import get_salvage_deadline
from gmdesk_rules.games.highfleet.queries.sides import is_player, list_fleet_audience
from gmdesk_rules.games.highfleet.queries.stops import should_stop_clock
from gmdesk_rules.games.highfleet.queries.trade import compute_cargo_volume
from gmdesk_rules.games.highfleet.rules.casualties import compute_refusal_die_faces
from gmdesk_rules.games.highfleet.rules.game_time import describe_time
from gmdesk_rules.games.highfleet.rules.salvage import can_salvage, count_survivors, list_remaining_work
from gmdesk_rules.games.highfleet.rules.squadrons import Squadron, assign_crew
from gmdesk_rules.games.highfleet.rules.trade import PART_VOLUME
from gmdesk_rules.games.highfleet.state.commanders import Commander, CommanderStatus
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.jobs import SalvageJob
from gmdesk_rules.games.highfleet.state.radio import CIPHER_FRAGMENT_COUNT, Cipher
from gmdesk_rules.games.highfleet.state.settings import SalvageRates
from gmdesk_rules.games.highfleet.state.stop_topics import PRISONERS_TOPIC, SALVAGE_TOPIC
from gmdesk_rules.games.highfleet.state.wrecks import SalvageWork, WreckSite

_MAX_SEARCHED_WRECK_COUNT = 100


def offer_salvage(simulation: SimulationContext, fleet: Fleet, site: WreckSite) -> None:
    """Tell the side of `fleet` the duration and the yield of each kind of work at `site`."""
    act, offers = simulation.act, describe_salvage_options(simulation.world, site, fleet.side)
    text = describe_salvage_offer(simulation.world, site, fleet)
    if not offers or not is_player(simulation.world, fleet.side) or fleet.mutinous:
        return
    if not should_stop_clock(simulation.world, SALVAGE_TOPIC):
        act.event(text, "HF-36", audience=list_fleet_audience(act.world, fleet))
        return
    values = {"fleet": fleet.id, "site": site.id, "now": True}
    answers = [
        Answer(key="all", label=say("All that there is time for"), verb="salvage", values=values),
        *(
            Answer(key=work.name.lower(), label=label, verb="salvage", values=values | {"work": [work.value]})
            for work, label in offers.items()
        ),
        Answer(key="leave", label=say("Leave the wrecks")),
    ]
    act.create_stop(SALVAGE_TOPIC, fleet, text, answers, side=fleet.side, asked=text, rule="HF-36")


def find_salvage_obstacle(site: WreckSite | None, work: SalvageWork) -> RuleViolation | None:
    if site and work in list_remaining_work(site):
        return None
    return RuleViolation("HF-36", say("Nothing is left to salvage there: {work}.", work=work))


def list_salvage_violations(world: World, fleet: Fleet, job: SalvageJob) -> list[RuleViolation]:
    site, violations = world[WreckSite][job.site], []
    if not can_salvage(site, fleet.side, job.work):
        violations.append(RuleViolation("HF-36", say("Only the winner may salvage these wrecks.")))
    if job.ends > get_salvage_deadline(world, site):
        reason = say(
            "The work would end at {time}, and nothing is left after {end}.",
            time=describe_time(job.ends),
            end=describe_time(get_salvage_deadline(world, site)),
        )
        violations.append(RuleViolation("HF-36", reason))
    return violations


def find_capacity_violation(world: World, projection: FleetProjection, work: SalvageWork) -> RuleViolation | None:
    """Return a violation if the projected tanks or hold have no capacity for the yield of `work`."""
    squadron = projection.project_squadron()
    fleet = squadron.fleet
    if work is SalvageWork.FUEL and squadron.tank_capacity - projection.fuel < 1:
        return RuleViolation("HF-36", say("The tanks of {fleet} have room for {room} t.", fleet=fleet.name, room=0))
    if work is SalvageWork.PARTS and squadron.hold_capacity - compute_cargo_volume(world, fleet) < PART_VOLUME:
        return RuleViolation("HF-36", say("The hold of {fleet} is full.", fleet=fleet.name))
    return None


def finish_salvage_job(simulation: SimulationContext, squadron: Squadron, job: SalvageJob) -> None:
    act, fleet, site = simulation.act, squadron.fleet, simulation.world[WreckSite].get(job.site)
    simulation.invalidate_entity(fleet)
    fleet.jobs.remove(job)
    if not site or job.work in site.done:
        act.event(
            say("{fleet} finds nothing left in the wrecks.", fleet=fleet.name),
            "HF-36",
            audience=list_fleet_audience(act.world, fleet),
        )
        return
    site.done.append(job.work)
    match job.work:
        case SalvageWork.SURVIVORS:
            _rescue_survivors(simulation, squadron, site)
        case SalvageWork.FUEL:
            tonnes = min(site.fuel, max(0, int(squadron.tank_capacity - fleet.fuel)))
            act.add_step(say("In the wrecks"), describe_tonnes(site.fuel))
            fleet.fuel += tonnes
            act.event(
                say("{fleet} pumps {tonnes} t out of the wrecks.", fleet=fleet.name, tonnes=tonnes),
                "HF-36",
                Severity.GOOD,
                audience=list_fleet_audience(act.world, fleet),
            )
        case SalvageWork.PARTS:
            parts = min(
                site.parts,
                max(0, squadron.hold_capacity - compute_cargo_volume(simulation.world, fleet)) // PART_VOLUME,
            )
            act.add_step(say("In the wrecks"), site.parts)
            fleet.parts += parts
            act.event(
                say("{fleet} strips spare parts ×{parts}.", fleet=fleet.name, parts=parts),
                "HF-36",
                Severity.GOOD,
                audience=list_fleet_audience(act.world, fleet),
            )
        case SalvageWork.CIPHERS:
            _search_radio_rooms(simulation, fleet, site)


def _rescue_survivors(simulation: SimulationContext, squadron: Squadron, site: WreckSite) -> None:
    act, fleet = simulation.act, squadron.fleet
    own_count, enemy_count = count_survivors(site, fleet.side)
    refusing_count = simulation.roll_die(
        compute_refusal_die_faces(enemy_count), fleet.id, "HF-37", say("Refuse to serve")
    )
    assigned_count = assign_crew(squadron, own_count + enemy_count - refusing_count)
    fleet.prisoners += refusing_count
    text = say(
        "{fleet} rescues {own} of its own and {enemies} enemies. Joining the crew: {berthed}; refusing: {refusing};"
        " let go for want of berths: {rest}.",
        fleet=fleet.name,
        own=own_count,
        enemies=enemy_count,
        berthed=assigned_count,
        refusing=refusing_count,
        rest=own_count + enemy_count - refusing_count - assigned_count,
    )
    act.event(text, "HF-36", Severity.GOOD, audience=list_fleet_audience(act.world, fleet))
    for id in site.tarkhans:
        _rescue_tarkhan(act, squadron, simulation.world[Commander][id])
    site.tarkhans = []
    if refusing_count and is_player(simulation.world, fleet.side):
        _create_prisoner_stop(act, fleet)


def _rescue_tarkhan(act: Act, squadron: Squadron, commander: Commander) -> None:
    fleet = squadron.fleet
    if commander.side == fleet.side:
        commander.health = CommanderStatus.ABOARD
        commander.flagship = next((vessel.ship.id for vessel in squadron.vessels), None)
        act.event(
            say("{fleet} picks up {name}.", fleet=fleet.name, name=commander.name),
            "HF-34",
            Severity.GOOD,
            audience=[commander.side],
        )
    else:
        commander.health = CommanderStatus.CAPTIVE
        act.event(
            say("{name} is taken captive.", name=commander.name), "HF-34", Severity.BAD, audience=[commander.side]
        )
        act.event(
            say("{fleet} holds {name} captive.", fleet=fleet.name, name=commander.name),
            "HF-34",
            audience=list_fleet_audience(act.world, fleet),
        )


def _create_prisoner_stop(act: Act, fleet: Fleet) -> None:
    labels = {"release": say("Release them"), "press": say("Press them into service"), "kill": say("Kill them")}
    answers = [
        Answer(key=key, label=label, verb="prisoners", values={"fleet": fleet.id, "fate": key})
        for key, label in labels.items()
    ]
    question = say(
        "Prisoners of {fleet} who refuse to serve: {heads}. Release, press or kill them?",
        fleet=fleet.name,
        heads=fleet.prisoners,
    )
    act.create_stop(PRISONERS_TOPIC, fleet, question, answers, side=fleet.side, asked=question, rule="HF-37")


def _search_radio_rooms(simulation: SimulationContext, fleet: Fleet, site: WreckSite) -> None:
    act, cipher, found_count = simulation.act, simulation.world[Cipher].get(site.cipher), 0
    if cipher:
        min_face, held_count = (
            simulation.world.get_singleton(SalvageRates).cipher_face,
            cipher.fragments.get(fleet.side, 0),
        )
        label = say("Radio room, {face}+ finds", face=min_face)
        success_count = sum(
            simulation.roll_die(6, fleet.id, "HF-36", label) >= min_face
            for _ in range(min(site.wrecks, _MAX_SEARCHED_WRECK_COUNT))
        )
        found_count = min(success_count, CIPHER_FRAGMENT_COUNT - held_count)
    if cipher and found_count:
        cipher.fragments[fleet.side] = held_count + found_count
        text = say(
            "{fleet} finds fragments of {cipher} ×{found}.", fleet=fleet.name, cipher=cipher.name, found=found_count
        )
    else:
        text = say("{fleet} finds nothing in the radio rooms.", fleet=fleet.name)
    act.event(text, "HF-36", audience=list_fleet_audience(act.world, fleet))
