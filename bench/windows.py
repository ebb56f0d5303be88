"""Tests platform-specific behavior of a Windows build under Wine: wildcards, backslashes, case and drive letters."""

import itertools
import subprocess
import sys
from pathlib import Path

from .client import Client, encode_frame
from .samples import MAP_FORMATS, Size

# VS Code sends the first form, and Neovim the second.
DIRECTORY_URIS = ("file:///c%3A/My%20Maps", "file:///C:/My%20Maps")
SEVERITY_ERROR = 1


def test_commands(maplint: list[str], directory: Path) -> None:
    def run_maplint(*arguments: str) -> str:
        return subprocess.run([*maplint, *arguments], cwd=directory, capture_output=True, text=True, check=False).stdout

    for name in ("included", "excluded"):
        (directory / name).mkdir()
        (directory / name / "a.level").write_text("LevelFormat 2\nGameTpye 10 8\n")
    assert "included\\a.level:2:1" in run_maplint("check", "--output-format", "concise", "included\\*.level")
    assert "+++ included/a.level" in run_maplint("check", "--diff", "--unsafe-fixes", "included")
    assert "a.level" not in run_maplint("check", "c:\\my maps\\EXCLUDED")
    run_maplint("check", "--fix", "--unsafe-fixes", "C:\\My Maps\\included")
    assert "GameType 10 8" in (directory / "included/a.level").read_text()


def test_server(maplint: list[str], directory: Path) -> None:
    for uri, map_format in itertools.product(DIRECTORY_URIS, MAP_FORMATS):
        sample = map_format.generate_sample(Size.SMALL)
        path = sample.write_file(directory, "open")
        with Client([*maplint, "server"], sample, path, f"{uri}/{path.name}") as client:
            client.send_keystroke(sample.typo, expect_finding=True)
            response = client.send_request("textDocument/diagnostic", {"textDocument": client.document})
            severities = [diagnostic["severity"] for diagnostic in response.result["items"]]
            assert severities == [SEVERITY_ERROR], f"{uri}: maplint.toml was not applied; severities are {severities}"
            client.send_keystroke(sample.typo.invert(), expect_finding=False)
            assert sample.playability_edit
            client.send_keystroke(sample.playability_edit, expect_finding=True)
            client.send_request("shutdown", None)
            client.send_frames(encode_frame(method="exit"))
            assert client.process.wait() == 0


def main() -> None:
    binary, drive_c = sys.argv[1:]
    directory = Path(drive_c, "My Maps")
    directory.mkdir()
    (directory / "maplint.toml").write_text('exclude = ["excluded"]\n[rules]\nunknown-block = "error"\n')
    test_commands(["wine", binary], directory)
    test_server(["wine", binary], directory)
    print("The command and server tests passed under Wine.")


if __name__ == "__main__":
    main()
