"""Messages that events, panes and reports share."""

from collections.abc import Iterator, Mapping

from gmdesk_rules.engine.state.models import Named
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, Value, format_signed, say, say_plural
from gmdesk_rules.games.hapesire.queries.armies import compute_invader_control, list_invaders
from gmdesk_rules.games.hapesire.rules import expansion, raids, ships, slots
from gmdesk_rules.games.hapesire.state.battles import (
    LONG_RANGE_STAGE,
    BattleForce,
    DamageShare,
    FireExchange,
    SpaceBattle,
)
from gmdesk_rules.games.hapesire.state.calendar import SpaceCalendar
from gmdesk_rules.games.hapesire.state.empires import Empire
from gmdesk_rules.games.hapesire.state.forces import Army
from gmdesk_rules.games.hapesire.state.planets import Planet, Relation, Standing


def format_game_time(turn: int, slot: int) -> Message:
    return say("Turn {turn}.{slot}", turn=turn, slot=slot)


def format_resources(amount: int) -> Message:
    return say("{amount} PR", amount=amount)


def format_millions(amount: Value) -> Message:
    return say("{amount} M", amount=amount)


def format_counts(world: World, entity_type: type[Named], counts: Mapping[str, int]) -> Value:
    """Return the nonzero `counts`, keyed by ids of `entity_type`, as "name ×count" items, or a dash."""
    items = [
        say("{name} ×{count}", name=world[entity_type].get_name(id), count=count)
        for id, count in counts.items()
        if count
    ]
    return items or "–"


def format_location(world: World, planet_id: str | None) -> Value:
    return world[Planet].get_name(planet_id) if planet_id else say("deep space")


def format_empire_name(world: World, empire_id: str | None) -> Value:
    return world[Empire].get_name(empire_id) if empire_id else say("natives")


def compute_ready_time(world: World, army: Army) -> tuple[int, int]:
    """Return the turn and the slot at which `army.wait` reaches 0."""
    calendar = world.get_singleton(SpaceCalendar)
    return slots.add_slots(calendar.turn, calendar.slot, max(army.wait, 1))


def format_posture(world: World, army: Army) -> Value:
    if army.is_present:
        return army.posture
    turn, slot = compute_ready_time(world, army)
    return say("{posture} until turn {turn}.{slot}", posture=army.posture, turn=turn, slot=slot)


def format_army_summary(world: World, army: Army) -> Message:
    return say(
        "{name} ({place}, {posture})",
        name=army.name,
        place=format_location(world, army.at),
        posture=format_posture(world, army),
    )


def format_ship_condition(ship: ships.StarshipState) -> Value:
    craft = ships.SQUADRON_CRAFT.get(ship.design.size)
    return say("{left} of {craft}", left=ships.count_remaining_craft(ship), craft=craft) if craft else ship.status


def format_standing(relation: Relation) -> Value:
    if relation.standing is Standing.PROTECTORATE:
        return say("protectorate at {share}%", share=relation.share)
    return relation.standing


def format_annexation_delay(turns: int) -> Message:
    return say_plural("annexed in {n} turn", "annexed in {n} turns", turns)


def format_annexation_progress(relation: Relation) -> Message:
    """Return when the protectorate `relation` will be annexed, or becomes eligible for slow annexation."""
    if relation.annexing:
        return format_annexation_delay(relation.annexing)
    if (remaining_turns := expansion.SLOW_ANNEXATION_TURNS - relation.turns) > 0:
        return say_plural(
            "ripe for slow annexation in {n} turn", "ripe for slow annexation in {n} turns", remaining_turns
        )
    return say(
        "ripe for slow annexation at {bonus}",
        bonus=format_signed(expansion.compute_slow_annexation_bonus(relation.turns)),
    )


def format_pending_enlightenment(planet: Planet) -> Message:
    return say_plural("+5% WP a turn for {n} turn", "+5% WP a turn for {n} turns", planet.enlightening)


def format_contentment_penalty(penalty: int, turns: int) -> Message:
    return say_plural(
        "Contentment -{penalty}% on all planets for {n} turn",
        "Contentment -{penalty}% on all planets for {n} turns",
        turns,
        penalty=penalty,
    )


def list_empire_penalties(empire: Empire) -> list[Message]:
    penalties = ((raids.OUTRAGE_PENALTY, empire.outrage), (raids.DISTRUST_PENALTY, empire.distrust))
    return [format_contentment_penalty(penalty, turns) for penalty, turns in penalties if turns]


def list_planet_warnings(world: World, planet: Planet) -> Iterator[Message]:
    if not planet.population:
        yield say("Depopulated: no income and no troops")
    if list_invaders(world, planet):
        yield say("An invader holds {control}%", control=compute_invader_control(world, planet))
    if planet.plundered:
        yield say_plural("Plundered: {n} turn to recover", "Plundered: {n} turns to recover", planet.plundered)


def format_battle_state(battle: SpaceBattle) -> Message:
    if battle.over:
        return battle.result or say("That battle is over.")
    if battle.stage:
        return say("Stage {stage} comes next.", stage=battle.stage + 1)
    return say("Manoeuvres, then stage 1.")


def format_force_losses(force: BattleForce) -> Message:
    return say("{name}: lost {lost} of {started}", name=force.name, lost=force.lost, started=force.started)


def format_exchange_title(exchange: FireExchange) -> Message:
    if exchange.stage == LONG_RANGE_STAGE:
        return say("Long-range fire on {name}", name=exchange.target)
    return say("Stage {stage}, fire on {name}", stage=exchange.stage, name=exchange.target)


def format_exchange_totals(exchange: FireExchange) -> Message:
    damage: Value = exchange.damage
    if exchange.piercing:
        damage = say("{damage} ({piercing} past shields)", damage=damage, piercing=exchange.piercing)
    return say("damage {damage}, Focus {focus}", damage=damage, focus=exchange.focus)


def format_exchange_summary(exchange: FireExchange) -> Message:
    return say("{label}: {value}", label=format_exchange_title(exchange), value=format_exchange_totals(exchange))


def format_share_calculation(exchange: FireExchange, share: DamageShare) -> Message:
    return say(
        "{damage} × {units}/{all}; Focus {focus}; steps {steps}, destroyed {destroyed}",
        damage=exchange.damage,
        units=share.units,
        all=sum(share.units for share in exchange.shares),
        focus=share.focus,
        steps=share.steps,
        destroyed=share.destroyed,
    )


def disambiguate_names(world: World, names: tuple[str, str], empires: tuple[str | None, str | None]) -> tuple[str, str]:
    """Return the `names` of two opposing forces, each followed by its empire if they are equal."""
    if names[0] != names[1]:
        return names
    first, second = (f"{names[0]} ({format_empire_name(world, empire)})" for empire in empires)
    return first, second


def format_verdict(is_success: bool) -> Message:
    return say("success") if is_success else say("failure")


def format_current_time(world: World) -> Message:
    calendar = world.get_singleton(SpaceCalendar)
    return format_game_time(calendar.turn, calendar.slot)


def format_status(world: World) -> Message:
    calendar = world.get_singleton(SpaceCalendar)
    return say("Turn {turn}, slot {slot}", turn=calendar.turn, slot=calendar.slot)
