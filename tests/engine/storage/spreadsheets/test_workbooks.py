"""Imports of the files in workbooks/, which LibreOffice Calc saved."""

import shutil
from fractions import Fraction
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.games.highfleet.state.arsenal import ShipClass
from gmdesk_rules.games.highfleet.state.commanders import CommanderClass

WORKBOOK_DIRECTORY = Path(__file__).with_name("workbooks")


@pytest.fixture
def driver(create_driver):
    return create_driver("highfleet")


@pytest.fixture(params=[".xlsx", ".ods"])
def catalogue(request, tmp_path):
    return Path(shutil.copy(WORKBOOK_DIRECTORY / f"catalogue{request.param}", tmp_path))


def test_worksheet_named_after_the_kind_is_imported(driver, catalogue):
    output = driver.run_commands(f"import ship class {catalogue}")
    imported = [driver.find_entity(ShipClass, name) for name in ("Aerie", "Kestrel", "42")]
    assert [(ship.speed, ship.price, ship.fuel_use) for ship in imported] == [
        (120, 58_000, Fraction(5, 4)),
        (300, 29_000, Fraction(3, 10)),
        (90, 1000, 5),
    ]
    assert "2 new, 1 changed" in output
    assert "Worksheet: Ship classes" in output
    assert "Column “Revised” is unknown" in output
    assert "Totals are left out, on lines: 8." in output


def test_vertically_merged_cell_applies_to_each_of_its_rows(driver, catalogue):
    driver.run_commands(f"import ship class {catalogue}")
    assert [driver.find_entity(ShipClass, name).role == "freighter" for name in ("Aerie", "Kestrel", "42")] == [
        True,
        True,
        False,
    ]


def test_numeric_cell_with_three_decimal_places_is_not_ambiguous(caravan, catalogue):
    caravan.run_commands(f"import trade ware {catalogue} sheet=Wares")
    assert caravan.world.tables["caravan.wares"]["salt"]["weight"] == 1.125


def test_percent_cell_is_read_as_displayed(driver, catalogue):
    output = driver.run_commands(f"import commander class {catalogue} sheet=Classes")
    smugglers, pilgrims = (driver.find_entity(CommanderClass, name) for name in ("Smugglers", "Pilgrims"))
    assert "2 new" in output
    assert (smugglers.ship_discount, smugglers.crew_discount) == (7, 100)
    assert (pilgrims.ship_discount, pilgrims.crew_discount) == (1, 25)


@pytest.mark.parametrize(
    ("kind", "option", "cause"),
    [
        ("good", "", "Several worksheets could be imported: Ship classes, Classes, Wares"),
        ("good", "sheet=Dtae", "No worksheet is called “Dtae”"),
        ("good", "sheet=Date", "Line 2, column Price: the cell holds the date or time 2026-03-01"),
        ("good", "sheet=Error", "Line 2, column Price: the cell holds the formula error #DIV/0!"),
        ("good", "sheet=Percent", "“100%” is not a whole number"),
        ("city", "sheet=Hex", "the cell holds the decimal number 12.1"),
    ],
)
def test_ambiguous_workbook_is_refused_with_its_cause(driver, catalogue, kind, option, cause):
    with pytest.raises(InputError, match=cause):
        driver.run_commands(f"import {kind} {catalogue} {option}")


def test_distant_cell_is_refused_with_its_position(driver, catalogue):
    shutil.copy(WORKBOOK_DIRECTORY / f"distant-cell{catalogue.suffix}", catalogue)
    with pytest.raises(InputError, match=r"“Ships” has a value in row \d+, column 1001.*500000 cells"):
        driver.run_commands(f"import ship class {catalogue}")


def test_unpacked_size_is_limited(driver, catalogue):
    with ZipFile(catalogue, "a", ZIP_DEFLATED) as archive:
        archive.writestr("picture.bmp", bytes(33 * 2**20))
    with pytest.raises(InputError, match="unpacks to more than 32 MB"):
        driver.run_commands(f"import ship class {catalogue}")


def test_truncated_workbook_is_refused(driver, catalogue):
    catalogue.write_bytes(catalogue.read_bytes()[:3000])
    with pytest.raises(InputError, match="is damaged, has a password"):
        driver.run_commands(f"import ship class {catalogue}")


def test_unsupported_format_names_the_supported_ones(driver, catalogue):
    with pytest.raises(InputError, match=r"Save it as \.xlsx, \.ods or \.csv"):
        driver.run_commands(f"import ship class {catalogue.rename(catalogue.with_suffix('.xls'))}")
