"""Running the command line in the test process."""

from click.testing import CliRunner

from gmdesk.cli.root import run_gmdesk


def run_cli(*arguments, expected_status=0, input=None):
    result = CliRunner().invoke(run_gmdesk, list(map(str, arguments)), input=input, catch_exceptions=False)
    assert result.exit_code == expected_status, result.output
    return result.stdout if not expected_status else result.stderr
