"""`roll` and `odds`, which need no campaign."""

import random
from functools import partial

import click

from gmdesk.cli.output import print_json, print_lines
from gmdesk.cli.parameters import json_option
from gmdesk_rules.engine.dice.notation import parse_expression
from gmdesk_rules.engine.dice.rolls import roll_expression
from gmdesk_rules.engine.dice.sources import TypedFaces, parse_faces
lazy from gmdesk_rules.engine.dice.histogram import format_odds
lazy from gmdesk_rules.engine.dice.odds import compute_odds

_MAX_HISTOGRAM_ROW_COUNT, _MAX_BAR_WIDTH = 40, 40

# An expression may start with a minus sign, which must not be parsed as an option.
dice_command = partial(click.command, context_settings={"ignore_unknown_options": True})
expression_argument = click.argument("expr", nargs=-1, required=True)


@dice_command("roll")
@expression_argument
@click.option("--faces", help="Faces thrown elsewhere, such as 6,4,2.")
@json_option
def roll_dice(expr: tuple[str, ...], faces: str | None, as_json: bool) -> None:
    """Roll dice: 3d6+2, 4d6kh3, 1-6, "2d6+3 vs 9"."""
    expression = parse_expression(" ".join(expr))
    typed_faces = None if faces is None else TypedFaces(parse_faces(faces))
    result = roll_expression(expression, typed_faces.roll_die if typed_faces else partial(random.randint, 1))
    if typed_faces:
        typed_faces.check_all_used()
    if not as_json:
        print_lines([f"{expression.label}: {result.summary}" if expression.label else str(result.summary)])
        return
    outcome = {} if result.target is None else {"success": result.success, "margin": result.margin}
    label = {"label": expression.label} if expression.label else {}
    print_json({"total": result.total, "faces": result.faces} | outcome | label)


@dice_command("odds")
@expression_argument
@json_option
def print_odds(expr: tuple[str, ...], as_json: bool) -> None:
    """Exact odds of a dice expression, as a histogram."""
    totals, success = odds = compute_odds(parse_expression(" ".join(expr)))
    if not as_json:
        print_lines(format_odds(odds, _MAX_HISTOGRAM_ROW_COUNT, _MAX_BAR_WIDTH))
        return
    distribution = {str(total): str(chance) for total, chance in totals.compute_chances().items()}
    outcome = {} if success is None else {"success": str(success)}
    print_json({"mean": str(totals.mean), "distribution": distribution} | outcome)
