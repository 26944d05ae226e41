"""`gmdesk import`."""

from pathlib import Path

from tests.console.cli.runner import run_cli


def test_import_previews_until_accepted(directory, tmp_path):
    (tmp_path / "wares.csv").write_text("Name,Weight\nSalt,2\n")
    assert "Weight 0.5 → 2" in run_cli("import", directory, "trade ware", tmp_path / "wares.csv")
    assert "weight = 0.5" in (directory / "campaign.toml").read_text()
    run_cli("import", directory, "trade ware", tmp_path / "wares.csv", "--accept")
    assert "weight = 2" in (directory / "campaign.toml").read_text()


def test_import_names_the_command_line_encoding_option(caravan, tmp_path):
    file = tmp_path / "wares.csv"
    file.write_text("Name;Weight\nШёлк;2", "cp1251")
    arguments = ("import", caravan.campaign.directory, "trade ware", file)
    assert "`--encoding`" in run_cli(*arguments, expected_status=2)
    assert "Шёлк" in run_cli(*arguments, "--encoding", "cp1251")


def test_import_takes_a_worksheet_name(create_driver):
    file = Path(__file__).parents[2] / "engine/storage/spreadsheets/workbooks" / "catalogue.ods"
    directory = create_driver("highfleet").campaign.directory
    assert "Smugglers" in run_cli("import", directory, "commander class", file, "--sheet", "Classes")
