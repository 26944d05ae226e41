"""The campaigns that each save format wrote. These files are never remade."""

import zipfile

from tests.support.games import TESTS

FORMATS_DIRECTORY = TESTS / "formats"


def unpack_fixture(game, output_directory, save_format=1):
    """Unpack the campaign of `game` as `save_format` left it on disk, without upgrading it."""
    with zipfile.ZipFile(FORMATS_DIRECTORY / str(save_format) / f"{game}.zip") as archive:
        archive.extractall(output_directory)
    return output_directory


def read_files(directory):
    """Return the content of each visible file in `directory` except backups, by relative path."""
    paths = (path for path in directory.rglob("*.toml") if path.parent.name != "backups")
    return {str(path.relative_to(directory)): path.read_bytes() for path in paths}
