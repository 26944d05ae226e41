from fractions import Fraction

import pytest

from gmdesk.publishing import exports
from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.state.models import Named
from gmdesk_rules.engine.text import LANGUAGES, use_language
from tests.support.games import SHIPPED

CLEAN = "Name,Weight\nSalt,1.5\nSilk,1200\n"


@pytest.fixture
def import_text(caravan, tmp_path):
    def import_wares(text, encoding="utf-8", options=""):
        (tmp_path / "wares.csv").write_bytes(text.encode(encoding))
        caravan.run_commands(f"import trade ware {tmp_path / 'wares.csv'} {options}")
        return {row["name"]: row["weight"] for row in caravan.world.tables["caravan.wares"].values()}

    return import_wares


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN + "Итого:,1201.5\n",
        'Name;Weight\n"Salt\u200b";1,5E+00\nSilk\x00;1.2E+03\n',
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "Our wares;;\n\nNAME;weight;\n Salt ;1,5;\n;;\nSilk;1 200;",
        "Name\tWeight (units)\nSalt\t1,5\nSilk\t1200\n",
        'sep=,\n"Weight","Название"\n"1,5","Salt"\n1200.0,Silk\n',
    ],
)
def test_a_file_as_people_save_it(import_text, text):
    assert import_text(text) == {"Salt": 1.5, "Silk": 1200}


def test_existing_entry_named_like_a_total_is_updated(caravan, import_text):
    caravan.run_commands("add trade ware Suma")
    assert import_text(CLEAN + "Suma,3\n")["Suma"] == 3


def test_line_break_in_a_name_becomes_a_space(import_text):
    assert import_text('Name;Weight\n"Green\ntea";2')["Green tea"] == 2


def test_subtotals_and_the_grand_total_are_left_out(import_text):
    text = "Name;Weight\nSalt;1\nTea;2\nSubtotal;3\nSilk;4\nИтого по разделу;4\nGrand total;7\n"
    assert import_text(text) == {"Salt": 1, "Tea": 2, "Silk": 4}


def test_unknown_columns_are_listed_and_left_out(caravan, tmp_path):
    (tmp_path / "wares.csv").write_text("No;Name;Wieght;W;\n1;Salt;7;8;9\n")
    output = caravan.run_commands(f"import trade ware {tmp_path / 'wares.csv'}")
    assert "Column “No” is unknown and is left out." in output
    assert "Column “Wieght” is unknown and is left out. Did you mean “Weight”?" in output
    assert "Column 5 has no header and is left out." in output
    assert caravan.world.tables["caravan.wares"]["salt"]["weight"] == 0.5


def test_similar_sounding_name_does_not_overwrite_an_entry(import_text):
    import_text("Name;Weight\nMk I;1\nBora;2")
    assert import_text("Name;Weight\nMk II;3\nBorra;4") == {"Salt": 0.5, "Mk I": 1, "Bora": 2, "Mk II": 3, "Borra": 4}


@pytest.mark.parametrize("language", LANGUAGES)
def test_export_with_three_decimal_places_reads_back(caravan, import_text, language):
    caravan.run_commands("edit trade ware Salt weight=1.125")
    with use_language(language):
        text = exports.save_csv(caravan.campaign, caravan.world.schema.entity_types["caravan.wares"]).read_text()
    assert import_text(text) == {"Salt": 1.125}


@pytest.mark.parametrize("header", ["Speed, km/h", "Speed (kph)", "Скорость [км/ч]", "Prędkość"])
def test_matching_unit_is_accepted_in_header_and_cell(create_driver, tmp_path, header):
    driver, file = create_driver("highfleet"), tmp_path / "ships.csv"
    file.write_text(f"Name;{header}\nPollux;230 km/h")
    driver.run_commands(f"import ship class {file}")
    assert driver.world.get_table("highfleet.ship_classes")["pollux"].speed == 230


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name;Price\nAerie;58.000", "Line 2, column Price: “58.000” is ambiguous.*Write 58000 or 58[.]"),
        ("Name;Fuel use\nAerie;1.125", "“1.125” is ambiguous.*Write 1125 or 1.1250"),
        ("Name;Speed, mph\nAerie;100", "“mph” is not the unit of “Speed, km/h”"),
        ("Name;Скорость (узлы)\nAerie;100", "“узлы” is not the unit"),
        ("Name;Цена, тыс.\nAerie;58", "“тыс.” is not the unit of “Price”"),
        ("Name;Speed\nAerie;100 mph", "“100 mph” is not a whole number"),
        ("Name;Price\nKestrel;1\nkestrel;2", "Line 3, column Name: “kestrel” is already on line 2, as “Kestrel”"),
        ("Name;Price\nA;10\nB;20\nTotal;31", "Line 4, column Price: “Total” looks like a total.* 31 .* 30"),
        ("Name;Size;Price\nA;1;10\nTotal;1;11\nB;1;5", "Line 3, column Price: “Total” looks like a total"),
        ("Name;Price\n#REF!;1", "formula error #REF!"),
        pytest.param("Name\n" + "a\n" * 10_001, "more than 10000 rows", id="row limit"),
        pytest.param("Name\n" + ("a" + ";" * 1000 + "\n") * 501, "more than 500000 cells", id="cell limit"),
    ],
)
def test_ambiguous_or_oversized_table_is_refused_with_its_cause(create_driver, tmp_path, text, cause):
    (tmp_path / "ships.csv").write_text(text)
    with pytest.raises(InputError, match=cause):
        create_driver("highfleet").run_commands(f"import ship class {tmp_path / 'ships.csv'}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN + "Tea,heavy\n", "Line 4, column Weight: “heavy” is not a number"),
        (CLEAN + "Tea,0\n", "Line 4, column Weight: must be more than 0"),
        (CLEAN + 'Tea,"1,500"\n', "Line 4, column Weight: “1,500”"),
        (CLEAN + "Tea,1,5\n", "Line 4, column 3: “5” stands under no header"),
        (CLEAN + "Silk,2\n", "Line 4, column Name: “Silk” is already on line 3"),
        (CLEAN + ",2\n", "Line 4, column Name: a value is needed"),
        (CLEAN + '"Tea,2\n', "Line 4: a quote"),
        ("Salt,2\n", "no header row"),
    ],
)
def test_a_bad_row_names_its_line_and_column_and_nothing_is_imported(caravan, import_text, text, cause):
    before = caravan.campaign.store.snapshot
    with pytest.raises(InputError, match=cause):
        import_text(text)
    assert caravan.campaign.store.snapshot == before


def test_another_encoding_is_named_with_the_option_that_reads_it(import_text):
    with pytest.raises(InputError, match=r"not in utf-8.*`encoding=`.*cp1251"):
        import_text("Name;Weight\nШёлк;2", "cp1251")
    assert import_text("Name;Weight\nШёлк;2", "cp1251", "encoding=cp1251")["Шёлк"] == 2


def test_a_name_is_never_a_formula(caravan, import_text):
    caravan.run_commands('add trade ware "=SUM(A1)"')
    text = exports.save_csv(caravan.campaign, caravan.world.schema.entity_types["caravan.wares"]).read_text()
    assert "\n'=SUM(A1)," in text
    assert import_text(text) == {"Salt": 0.5, "=SUM(A1)": 1}


def test_a_russian_arsenal_updates_the_ships_that_it_names(create_driver, tmp_path):
    driver, file = create_driver("highfleet"), tmp_path / "ships.csv"
    file.write_text("\ufeffМои корабли;;\n\nНазвание;Скорость;Расход топлива\nПолукс;230;412,5\nЁрш;100;1")
    driver.run_commands(f"import ship class {file}")
    classes = driver.world.get_table("highfleet.ship_classes")
    assert (classes["pollux"].speed, classes["pollux"].fuel_use, classes["ёрш"].speed) == (230, Fraction(825, 2), 100)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", SHIPPED)
def test_every_export_reads_back_as_it_was(create_driver, game, language):
    driver = create_driver(game, demo=True)
    before = driver.world.tables
    for kind in driver.world.schema.entity_types.values():
        if kind.is_editable and issubclass(kind, Named):
            with use_language(language):
                path = exports.save_csv(driver.campaign, kind)
            driver.run_commands(f"import @{kind.table} {path}")
    assert driver.world.tables == before


@pytest.mark.parametrize(
    ("game", "kind", "field_name", "headers"),
    [
        ("hapesire", "starship", "price", ["Price, PR", "Price (PR)", "Цена, ОР", "Cena (PR)"]),
        ("hapesire", "planet", "population", ["Population, M", "Население, млн чел.", "population (w milionach)"]),
        ("hapesire", "planet", "x", ["X, ly", "X (light years)", "X, св. лет", "X, lata świetlne"]),
        ("overlords", "product", "price", ["Price, souls", "Цена, души", "Цена (в душах)", "Cena, dusze"]),
        ("highfleet", "ship class", "fuel_use", ["Fuel use, t/1000 km", "Расход топлива, т на 1000 км"]),
        ("highfleet", "ship class", "battle_speed", ["Battle speed, hexes/turn", "Battle speed (гексов за ход)"]),
    ],
)
def test_game_unit_is_accepted_in_header(create_driver, tmp_path, game, kind, field_name, headers):
    driver, file = create_driver(game, demo=True), tmp_path / "rows.csv"
    [table] = [
        driver.world[one]
        for one in driver.world.schema.entity_types.values()
        if str(one.noun) == kind and one.table.startswith(game)
    ]
    entity = next(iter(table))
    for expected, header in enumerate(headers, start=7):
        file.write_text(f"Name;{header}\n{entity.name};{expected}")
        driver.run_commands(f"import {kind} {file}")
        assert driver.world.tables[entity.table][entity.id][field_name] == expected


@pytest.mark.parametrize(
    ("game", "kind", "header"),
    [
        ("hapesire", "starship", "Price, thousands"),
        ("hapesire", "starship", "Price, M"),
        ("hapesire", "planet", "Population, people"),
        ("hapesire", "planet", "X, km"),
        ("highfleet", "ship class", "Fuel use, t/km"),
        ("highfleet", "ship class", "Speed, km"),
    ],
)
def test_unit_with_another_scale_is_refused(create_driver, tmp_path, game, kind, header):
    (tmp_path / "rows.csv").write_text(f"Name;{header}\nAerie;5")
    with pytest.raises(InputError, match="is not the unit of"):
        create_driver(game).run_commands(f"import {kind} {tmp_path / 'rows.csv'}")
