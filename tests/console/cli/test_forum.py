"""`gmdesk report` and `gmdesk orders`."""

from tests.console.cli.runner import run_cli


def test_report_then_sent_keeps_later_news_for_the_next_post(directory):
    run_cli("do", directory, "tell Amina first")
    assert "first" in run_cli("report", directory, "--to", "am")
    run_cli("do", directory, "tell Amina second", "sent Amina")
    assert "first" not in (post := run_cli("report", directory, "--to", "am", "--sent"))
    assert "second" in post
    assert "second" not in run_cli("report", directory, "--to", "am")


def test_a_saved_file_comes_with_the_command_that_fetches_it(directory, monkeypatch):
    monkeypatch.setenv("SSH_CONNECTION", "198.51.100.7 50000 192.0.2.1 2222")
    monkeypatch.setenv("LOGNAME", "gm")
    run_cli("do", directory, "add side ../../O'Neil")
    printed = run_cli("report", directory, "--to", "../", "--save", "--format", "markdown")
    assert printed == f"scp -P 2222 gm@192.0.2.1:{directory}/exports/to-o-neil.md .\n"


def test_orders_names_the_command_line_encoding_option(create_driver, tmp_path):
    file = tmp_path / "post.txt"
    file.write_text("Два часа стоим.", "cp1251")
    arguments = ("orders", create_driver("highfleet", demo=True).campaign.directory, file, "--from", "Asel")
    assert "`--encoding`" in run_cli(*arguments, expected_status=2)
    assert "✓ wait Asel 2:00" in run_cli(*arguments, "--encoding", "cp1251")
