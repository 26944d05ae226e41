"""Units of measure in column headers and cells. They are checked and never converted."""

import re
from functools import cache
from typing import NamedTuple

from gmdesk_rules.engine.state.fields import FieldSpec
from gmdesk_rules.engine.text import Message, format_in_every_language


class _Unit(NamedTuple):
    spellings: str
    """Space-separated patterns for the unit in a header or cell, which is matched without spaces and full stops."""
    mention: str
    """A pattern for the unit in the English label or help text of a field."""


_MILLIONS = _Unit(r"(m|м|mn|mln|mil|млн|millions?|миллион\w*|milion\w*)(people|чел\w*|os\w*)?", "millions")
_UNITS = (
    _MILLIONS,
    _Unit("km/h км/ч км/час kph kmh km/hr km/godz", "km/h"),
    _Unit(r"km км kilomet\w+ километр\w*", "(?<!000 )km(?!/)"),
    _Unit("1,?000(km|км)", "1,000 km"),
    _Unit(r"m м metres meters метр\w* metr(y|ach|ów)", "m"),
    _Unit(r"t т тонн\w* ton(s|nes|y|ach)?", "t|tonnes"),
    _Unit(r"h ч час(ы|ов|ах)? hrs? hours? godz\w*", "(?<!/)h|hours?"),
    _Unit(r"% percent процент\w* procent\w*", "%|percent"),
    _Unit(r"ly light-?years? св(ет\w*)?(г|л|лет|год\w*) l[śs] l(at\w*)?[śs]w\w*", "light years"),
    _Unit(r"° deg degrees? град\w* stopni\w*", "degrees"),
    _Unit(r"hex(es)? гекс\w* heks\w*", "hexes"),
    _Unit(r"turns? ход\w* tur\w?", "turns?"),
    _Unit(r"rounds? раунд\w* rund\w?", "round"),
    _Unit(r"phases? фаз\w? faz\w*", "phase"),
    _Unit(r"levels? уров\w+ poziom\w*", "levels|altitude"),
    _Unit(r"steps? шаг\w* ступен\w+ krok\w*", "steps"),
    _Unit(r"freighters? транспорт\w* грузовик\w* frachtow\w+", "freighters"),
    _Unit(r"head person чел(овека?)? osob\w", "head"),
)
# Currencies and counts have no scale, so a field accepts them unless its label has a unit or it counts millions.
_UNSCALED_SPELLINGS = (
    r"gold золот\w+ зол злотых z[łl] z[łl]ot\w+ credits кредит\w* kredyt\w* pr ор souls? душ(и|ах)? dusz(e|ach)? ссд"
    r" pcs шт szt people чел человек osoby os[oó]b units? ед единиц\w* j jedn jednost\w+ points pts очк\w+ pkt punkt\w*"
    " hp хп"
)
_RATE_SEPARATOR = re.compile(r"/| (?:per|an?|for|за|на|в|na|za) ", re.IGNORECASE)


def split_unit(header: str) -> tuple[str, str]:
    """Return the label and the unit of a header such as "Speed, km/h", "Speed (km/h)" or "Speed [km/h]"."""
    label, *unit = re.split(r"[,(\[]|(?=%)", header, maxsplit=1)
    return label.strip(), "".join(unit).strip(" ()[]")


def is_unit_of(unit: str, field: FieldSpec) -> bool:
    """Return whether the label or help text of `field` names `unit`, or both parts of a rate such as "PR/turn"."""
    spellings = _list_spellings(field.label, field.help)
    unit = re.sub(r"(?i)^(?:in|в|w) ", "", unit.strip())
    parts = _RATE_SEPARATOR.split(unit, maxsplit=1)
    return _matches_unit(unit, spellings) or (
        len(parts) == 2
        and _matches_unit(parts[0], spellings)
        and _matches_unit(parts[1], spellings.replace(_UNSCALED_SPELLINGS, ""))
    )


@cache
def _list_spellings(label: Message, help_text: Message) -> str:
    """Return the space-separated patterns of the units that a field with `label` and `help_text` accepts."""
    label_units = [text.partition(",")[2] for text in format_in_every_language(label) if "," in text]
    description = " ".join(label_units or [*format_in_every_language(label), *format_in_every_language(help_text)])
    units = [unit for unit in _UNITS if re.search(rf"(?i)(?<![\w'])(?:{unit.mention})(?!\w)", description)]
    spellings = [unit.spellings for unit in units] + [re.escape(_normalize_unit(text)) for text in label_units]
    return " ".join(spellings if label_units or _MILLIONS in units else [*spellings, _UNSCALED_SPELLINGS])


def _matches_unit(unit: str, spellings: str) -> bool:
    return any(re.fullmatch(pattern, _normalize_unit(unit)) for pattern in spellings.split())


def _normalize_unit(unit: str) -> str:
    return re.sub(r"[\s.]", "", unit.lower())
