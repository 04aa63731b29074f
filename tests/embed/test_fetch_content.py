"""A game that fetches the core from a git URL."""
import json
import shutil

from outside import BUILD, ROOT, WITHOUT_IO_LIBRARIES, assert_links_only_the_core, build, configure, run


def test_a_game_gets_the_same_fire_and_keeps_its_own_options(tmp_path):
    # A repository of the working tree, so that what is not yet committed is tested too.
    repository = shutil.copytree(ROOT, tmp_path / "brazier", ignore=lambda folder, names: [
        name for name in names if folder == str(ROOT) and name.startswith((".", "build", "node_modules"))])
    for command in (["init", "--initial-branch=main"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
        run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", *command, cwd=repository)

    # Unoptimised and for one instruction set, which builds fastest.
    game = tmp_path / "game"
    configure(ROOT / "examples/fetch_content", game, f"-DBRAZIER_URL={repository.as_uri()}", *WITHOUT_IO_LIBRARIES,
              "-DCMAKE_CXX_FLAGS=-ffast-math -ffp-contract=fast -DHWY_COMPILE_ONLY_STATIC", "-DBRAZIER_WERROR=ON",
              "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")

    commands = {entry["file"]: entry["command"].split()
                for entry in json.loads((game / "compile_commands.json").read_text())}
    own = commands.pop(str(ROOT / "examples/shapes.cpp"))
    assert [word for word in own if word.startswith(("-W", "-f", "-O"))] == ["-ffast-math", "-ffp-contract=fast"]
    assert commands
    for file, words in commands.items():
        assert "/src/core/" in file
        assert [word for word in words if "fp-contract" in word][-1] == "-ffp-contract=off"
        assert [word for word in words if "fast-math" in word][-1] == "-fno-fast-math"

    build(game, "all")
    assert_links_only_the_core(game / "game")
    assert run(game / "game") == run(BUILD / "examples/shapes")

    run("cmake", "--install", game, "--prefix", tmp_path / "shipped")
    assert not (tmp_path / "shipped").exists()
