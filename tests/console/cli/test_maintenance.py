"""`gmdesk check`, `gmdesk backup` and `gmdesk restore`."""

import json

from tests.console.cli.runner import run_cli


def test_a_backup_is_one_file_that_restores_as_a_new_campaign(directory):
    file = run_cli("backup", directory).split(":")[1].split()[0]
    run_cli("restore", file, "again")
    assert run_cli("log", "again") == run_cli("log", directory)
    assert "already exists" in run_cli("restore", file, "again", expected_status=2)


def test_check_explains_damage_and_offers_the_last_good_state(directory):
    good = json.loads(run_cli("show", directory, "--json"))
    [journal] = (directory / "journal").iterdir()
    journal.write_bytes(damaged := journal.read_bytes().replace(b"Humpy", b"Bumpy", 1))
    error_output = run_cli("check", directory, expected_status=1)
    assert all(text in error_output for text in ("00000001.toml: entry", "after entry 6", "--rescue"))
    run_cli("check", directory, "--rescue", "saved")
    assert (json.loads(run_cli("show", "saved", "--json")), journal.read_bytes()) == (good, damaged)
