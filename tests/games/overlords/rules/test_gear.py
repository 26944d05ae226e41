import pytest

from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.games.overlords.queries.stores import get_store
from gmdesk_rules.games.overlords.state.characters import Character
from gmdesk_rules.games.overlords.state.facilities import Tool

FACES_10, MAX_FACES, MIN_FACES = "3,3,4", "6,6,6", "1,1,1"


def design_and_equip(driver, design, name="Thing", options=""):
    form, _, stats = design.partition(" ")
    return driver.run_commands(f"devise {form} {name} {stats}\nstock Keep {name}\nequip Ann {name} {options}")


def get_ann(driver):
    return driver.find_entity(Character, "Ann")


@pytest.mark.rule("OV-30", "OV-03")
def test_a_design_is_priced_by_its_stats_and_size(driver):
    steps = driver.get_preview_steps("devise ranged Pistol might=12 mobility=10 size=0.5")
    assert (steps["Price"], steps["Difficulty"], steps["Damage"]) == ("129", "16", "17")


@pytest.mark.parametrize(
    ("design", "reason"),
    [
        ("melee Club might=5", r"needs Toughness. \[OV-30\]"),
        ("armour Cloak mobility=5", r"needs Toughness. \[OV-29\]"),
        ("magic Wand conductivity=5 flags=limited,disposable", r"exclude each other.*\[OV-31\]"),
        ("melee Club might=5 toughness=5 flags=overclock overclocked=Toughness", "cannot be overclocked"),
    ],
)
def test_an_illegal_design_names_its_rule_and_can_be_forced(driver, design, reason):
    with pytest.raises(RuleViolationError, match=reason):
        driver.run_commands(f"devise {design}")
    assert "Designed" in driver.run_commands(f"force devise {design}")


@pytest.mark.rule("OV-30")
@pytest.mark.parametrize(
    ("design", "damage", "reach"),
    [
        ("melee might=12 toughness=12", 25 + 34, 25),
        ("ranged might=12 mobility=15", 34, 25 + 56),
        ("magic conductivity=10", 5 + 25, 25 + 5 + 25),
        ("psionic suppression=8", 5 + 18, 25 + 5 + 18),
    ],
)
def test_each_form_of_weapon_has_its_damage_and_reach(battlefield, design, damage, reach):
    design_and_equip(battlefield, design)
    battlefield.run_commands("edit fighter Bob x=999")
    assert battlefield.get_preview_steps("declare Ann shoot Bob")["Damage"] == str(damage)
    assert f"reaches {reach} m" in str(battlefield.preview_command("declare Ann duel Bob").problem)


@pytest.mark.rule("OV-30")
def test_a_melee_weapon_with_low_toughness_wears_out(battlefield):
    design_and_equip(battlefield, "melee might=5 toughness=8")
    assert "loses 7; 11 left" in battlefield.run_commands("declare Ann duel Bob\nfight")
    assert "Thing is destroyed" in battlefield.run_commands("fight\nfight")
    assert get_ann(battlefield).gear == []


@pytest.mark.rule("OV-30")
def test_weapons_are_twinned_up_to_ten_above_their_user(battlefield):
    design_and_equip(battlefield, "ranged might=15 mobility=5", "Left")
    with pytest.raises(RuleViolationError, match="already has Left"):
        design_and_equip(battlefield, "ranged might=15 mobility=5", "Right")
    battlefield.run_commands("equip Ann Right combine")
    steps = battlefield.get_preview_steps("declare Ann shoot Bob")
    assert (steps["Damage"], steps["Bonus"]) == ("112", "+7")
    with pytest.raises(RuleViolationError, match=r"Might \+21, and Ann can wield \+20"):
        design_and_equip(battlefield, "ranged might=13 mobility=5", "Third", "combine")


@pytest.mark.rule("OV-30")
def test_gear_of_the_wrong_size_is_named_in_every_combat_check(battlefield):
    design_and_equip(battlefield, "armour toughness=5 size=2", "Tent")
    assert "Duel +10, size of Tent -3" in battlefield.run_commands("check Ann duel 20")
    assert "Tent" not in battlefield.run_commands("check Ann physics 20")


@pytest.mark.rule("OV-30")
def test_a_weapon_brings_its_own_mana_and_will(battlefield, get_points):
    design_and_equip(battlefield, "magic conductivity=10 capacity=10", "Staff")
    battlefield.run_commands("declare Ann shoot Bob mana=60\nfight\nfight")
    assert get_points("Ann", "Mana") == 1000 - 20
    design_and_equip(battlefield, "psionic suppression=5 will=25", "Crown", "combine")
    assert battlefield.get_preview_steps("check Ann backlash 30")["Bonus"] == "+25"


@pytest.mark.rule("OV-31")
@pytest.mark.parametrize(("flag", "damage", "use_count"), [("single-shot", 48, 1), ("limited", 34, 3)])
def test_ammunition_lasts_until_the_next_fight(battlefield, flag, damage, use_count):
    design_and_equip(battlefield, f"ranged might=10 mobility=5 flags={flag}")
    assert battlefield.get_preview_steps("declare Ann shoot Bob")["Damage"] == str(damage)
    battlefield.run_commands("declare Ann shoot Bob\n" + f"fight faces={MIN_FACES}\n" * use_count)
    assert "out of ammunition" in battlefield.run_commands("fight")
    battlefield.run_commands("conclude\nencounter Again\nengage Ann, Bob")
    assert battlefield.preview_command("declare Ann shoot Bob").problem is None


@pytest.mark.rule("OV-31")
@pytest.mark.parametrize(("flag", "damage", "use_count"), [("disposable", 66, 1), ("overclock", 34, 5)])
def test_some_flags_use_a_weapon_up(battlefield, flag, damage, use_count):
    design_and_equip(battlefield, f"ranged might=10 mobility=5 toughness=11 flags={flag}")
    assert battlefield.get_preview_steps("declare Ann shoot Bob")["Damage"] == str(damage)
    battlefield.run_commands("declare Ann shoot Bob\n" + f"fight faces={MIN_FACES}\n" * (use_count - 1))
    assert "Thing is destroyed" in battlefield.run_commands(f"fight faces={MIN_FACES}")


@pytest.mark.rule("OV-29")
def test_armour_is_a_pool_with_its_own_threshold_and_layers_add(battlefield, get_points):
    design_and_equip(battlefield, "armour toughness=15", "Plate")
    battlefield.run_commands("harm Ann 45")
    assert (get_ann(battlefield).dents, get_points("Ann")) == (40, 125)
    battlefield.run_commands("harm Ann 45")
    assert (get_ann(battlefield).dents, get_points("Ann")) == (56, 125 - (24 - 12))
    assert "Armour         81  threshold 7" in design_and_equip(battlefield, "armour toughness=10", "Mail", "combine")


@pytest.mark.rule("OV-29")
def test_powered_armour_replaces_a_stat_and_strains_beyond_ten(battlefield, get_points):
    design_and_equip(battlefield, "armour toughness=15 mobility=22 powered", "Suit")
    assert "Mobility +10, Suit +12" in battlefield.run_commands("check Ann mobility 20")
    battlefield.run_commands("declare Ann evade\nfight")
    assert get_points("Ann") == 125 - (172 - 125)
    battlefield.run_commands("edit character Ann throttled=yes\nfight")
    assert (get_points("Ann"), battlefield.get_preview_steps("check Ann mobility 20")["Bonus"]) == (78, "+20")


@pytest.mark.rule("OV-29")
@pytest.mark.parametrize(("piloting", "bonus"), [(1, "+20"), (0, "+11")])
def test_a_controller_far_above_the_pilot_takes_over(battlefield, piloting, bonus):
    battlefield.run_commands(f"set Ann vehicles {piloting}")
    design_and_equip(battlefield, "armour toughness=5 controller=11")
    assert battlefield.get_preview_steps("check Ann defence 20")["Bonus"] == bonus


def test_gear_comes_from_the_store_goes_back_and_is_not_deleted_in_use(battlefield):
    with pytest.raises(RuleViolationError, match="1 needed, and the store has 0"):
        battlefield.run_commands("equip Ann Carbine")
    battlefield.run_commands("stock Keep Carbine\nequip Ann Carbine")
    with pytest.raises(RuleViolationError, match="used by: character Ann"):
        battlefield.run_commands("delete product Carbine")
    battlefield.run_commands("stow Ann")
    assert (get_ann(battlefield).gear, get_store(battlefield.world, "keep").inventory) == ([], {"carbine": 1})


@pytest.mark.rule("OV-25")
def test_a_designed_tool_is_installed(driver):
    driver.run_commands(
        "devise tool Press rating=14 might=12 breadth=0.6 size=3\nstock Keep Press\ninstall Press side=Keep"
    )
    tool = driver.find_entity(Tool, "Press")
    assert (tool.rating, tool.power, tool.size, tool.side) == (14, 12, 3, "keep")
