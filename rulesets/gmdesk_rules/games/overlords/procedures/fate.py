"""The automatic checks: at zero hit points (OV-07), and for madness (OV-08)."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.overlords.messages import LOST_LAYER_LABELS, format_check_result
from gmdesk_rules.games.overlords.procedures.rolling import get_result_severity, roll_check
from gmdesk_rules.games.overlords.procedures.statistics import record_casualties
from gmdesk_rules.games.overlords.queries.checks import PlannedCheck, filter_nonzero_terms, list_ability_terms
from gmdesk_rules.games.overlords.rules import fate, sheet
from gmdesk_rules.games.overlords.rules.checks import ModifierTerm
from gmdesk_rules.games.overlords.state.abilities import Stat
from gmdesk_rules.games.overlords.state.catalogue import Product, Technology
from gmdesk_rules.games.overlords.state.characters import Character, Fate, MadnessFit, Pool
from gmdesk_rules.games.overlords.state.projects import Production, Project, Research


def resolve_empty_pool(act: Act, character: Character, pool: Pool) -> None:
    """Roll the survival checks and set the fate of `character` if `pool` has just reached 0. Otherwise do nothing."""
    layer = sheet.HIT_POINT_SOURCES[pool][1] if pool in sheet.HIT_POINT_SOURCES else None
    if pool not in fate.SURVIVAL_CHECK_BY_POOL or character.fate is not Fate.ALIVE or layer in character.without:
        return
    if sheet.compute_current_points(character, pool):
        return
    stats, difficulty = fate.SURVIVAL_CHECK_BY_POOL[pool]
    planned_checks = [
        PlannedCheck(character, list_ability_terms(character, stat), [ModifierTerm(pool, difficulty)], "OV-07")
        for stat in stats
    ]
    act.add_steps(
        [
            planned_check.build_chance_step()._replace(label=stat)
            for planned_check, stat in zip(planned_checks, stats, strict=True)
        ]
    )
    results = [roll_check(act, planned_check) for planned_check in planned_checks]
    character.fate = fate.determine_fate(pool, all(result.is_success for result in results), character.bound)
    has_survived = character.fate is Fate.ALIVE
    record_casualties(act, character.side, int(not has_survived))
    if has_survived and layer:
        character.without.append(layer)
    text = say(
        "{name}, {pool} at 0: {fate}.",
        name=character.name,
        pool=pool,
        fate=LOST_LAYER_LABELS[layer] if has_survived and layer else character.fate,
    )
    rule = "OV-08" if pool is Pool.SANITY else "OV-07"
    act.event(text, rule, Severity.ALERT, audience=[character.side])
    if not has_survived:
        _report_halted_projects(act, character)


def _report_halted_projects(act: Act, character: Character) -> None:
    """Report the projects that `character` leads.

    Each keeps its progress, and resumes when `character` is revived or replaced.
    """
    world = act.world
    named_projects: list[tuple[Project, str]] = [
        *(
            (led_project, world[Product].get_name(led_project.product))
            for led_project in world[Production].where(engineer=character.id)
        ),
        *(
            (led_project, world[Technology].get_name(led_project.technology))
            for led_project in world[Research].where(lead=character.id)
        ),
    ]
    for project, subject_name in named_projects:
        text = say("{project} halts until {name} is revived or replaced.", project=subject_name, name=character.name)
        act.event(text, "OV-07", Severity.ALERT, audience=[project.side])


def roll_madness_check(act: Act, character: Character) -> None:
    """Determine whether `character` has a fit of madness in the next turn."""
    character.fit = None
    if not fate.is_mad(character):
        character.lucid = 0
        return
    difficulty = [ModifierTerm(say("best skill or Complexity"), fate.compute_madness_difficulty(character))]
    difficulty += filter_nonzero_terms(ModifierTerm(say("lucid turns"), character.lucid))
    planned_check = PlannedCheck(character, list_ability_terms(character, Stat.SELF_CONTROL), difficulty, "OV-08")
    act.add_steps([planned_check.build_chance_step(), planned_check.build_difficulty_step()])
    result = roll_check(act, planned_check)
    character.lucid = character.lucid + 1 if result.is_success else 0
    text = say("{name} fights off madness: {outcome}", name=character.name, outcome=format_check_result(result))
    act.event(text, "OV-08", get_result_severity(result.is_success))
    if not result.is_success:
        character.fit = fate.determine_madness_fit(sum(result.faces))
        if character.fit is MadnessFit.RAVING:
            text = say("{name} raves, and the master runs him for a turn.", name=character.name)
        else:
            text = say("{name} has a mad inspiration: a unique product or research.", name=character.name)
        act.event(text, "OV-08", Severity.ALERT, audience=[character.side])
