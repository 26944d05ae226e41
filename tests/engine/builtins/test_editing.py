import pytest

from gmdesk_rules.engine.errors import InputError, RuleViolationError


def get_rows(driver, table):
    return driver.world.tables.get(f"caravan.{table}", {})


def test_an_edit_journals_only_the_fields_that_changed(caravan):
    [entry] = caravan.campaign.execute_command("edit caravan Blue water=3 side=Amina")
    assert entry.changes == (("caravan.caravans", "blue-tents", {"water": 8}, {"water": 3}),)
    assert str(entry.events[0].text) == "Blue Tents: Water 8 → 3."


def test_values_inside_values_have_dotted_names(caravan):
    caravan.run_commands("edit trade ware Salt prices.wet=7 weight=0,25")
    assert get_rows(caravan, "wares")["salt"] == {
        "name": "Salt",
        "weight": 0.25,
        "prices": {"dry season": 4, "wet season": 7},
    }


def test_an_empty_value_goes_back_to_its_default(caravan):
    caravan.run_commands("edit caravan Blue water=\nedit caravan Red follows=")
    assert get_rows(caravan, "caravans")["blue-tents"]["water"] == 10
    assert "follows" not in get_rows(caravan, "caravans")["red-tents"]


def test_renaming_keeps_the_id_and_so_every_reference(caravan):
    caravan.run_commands("edit caravan Blue name=Green")
    assert get_rows(caravan, "caravans")["blue-tents"]["name"] == "Green"
    assert "Humpy" in caravan.render_pane("caravans")


def test_deleting_cascades_and_clears_and_is_undone_whole(caravan):
    before = caravan.world.tables
    assert "camel Humpy" in caravan.run_commands("delete caravan Blue")
    assert get_rows(caravan, "camels") == {}
    assert "follows" not in get_rows(caravan, "caravans")["red-tents"]
    caravan.run_commands("undo")
    assert caravan.world.tables == before


def test_deleting_clears_a_row_of_a_list(caravan):
    caravan.run_commands("delete trade ware Salt")
    assert get_rows(caravan, "caravans")["blue-tents"]["load"] == {}


def test_a_copy_gets_a_free_name(caravan):
    caravan.run_commands("duplicate caravan Blue\nduplicate caravan Blue Tents")
    assert [row["name"] for row in get_rows(caravan, "caravans").values()][2:] == ["Blue Tents 2", "Blue Tents 3"]


@pytest.mark.parametrize(
    ("line", "error", "cause"),
    [
        ("add side Amina", RuleViolationError, "already a side called Amina"),
        ("add caravan Grey", InputError, "Side: a value is needed"),
        ("edit caravan Blue wter=3", InputError, "Did you mean “water”"),
        ("edit caravan Blue water=8", InputError, "Nothing is changed"),
        ("edit caravan Blue name=", InputError, "Name: a value is needed"),
        ("edit caravan Blue load=Salt", InputError, "lacks its value"),
        ("edit campaign seed=1", InputError, "No field is called “seed”"),
        ("delete calendar", InputError, "No kind of thing"),
    ],
)
def test_bad_edits(caravan, line, error, cause):
    with pytest.raises(error, match=cause):
        caravan.run_commands(line)


@pytest.mark.parametrize(("typed", "expected"), [("+5", 13), ("-5", 3), ("−5", 3), ("5", 5), ("=-5", -5)])
def test_a_signed_number_changes_an_amount(caravan, typed, expected):
    [entry] = caravan.campaign.execute_command(f"edit caravan Blue water={typed}")
    assert caravan.world.tables["caravan.caravans"]["blue-tents"]["water"] == expected
    assert caravan.parse_action(entry.command).values == {"water": expected}


def test_a_signed_number_changes_one_row_and_keeps_the_others(caravan):
    caravan.run_commands(
        'add trade ware Myrrh\nedit caravan Blue load="Salt: 4, Myrrh: 2"\nedit caravan Blue load="Salt: +3"'
    )
    assert caravan.world.tables["caravan.caravans"]["blue-tents"]["load"] == {"salt": 7, "myrrh": 2}


def test_the_sign_of_a_modifier_is_part_of_its_value(create_driver):
    driver = create_driver("hapesire")
    driver.run_commands("found Vega war=3 resources=100\nedit empire Vega war=-1 resources=-30")
    [empire] = driver.world.tables["hapesire.empires"].values()
    assert (empire["war"], empire["resources"]) == (-1, 70)


def test_a_copy_is_numbered_among_its_owners_things_alone(caravan):
    caravan.run_commands('add caravan Mule side=Amina\nadd caravan "Mule 2" side=Omar')
    assert "as Mule 2." in caravan.run_commands("duplicate caravan Mule")
