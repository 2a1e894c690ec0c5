"""What JavaScript's own tools make of the library: Ajv, the OpenRPC meta-schema and Pyodide."""

import json
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

import referee
from referee.match.simulation import play_out
from tests.docs.tables import ROOT, listing_of
from tests.server.client import Client

HERE = Path(__file__).parent


def run(*command, cwd, input=None):
    done = subprocess.run(
        command, cwd=cwd, input=input, capture_output=True, encoding="utf-8", timeout=300
    )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-3000:]
    return done.stdout


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A folder away from the checkout, with the scripts and the packages that they import."""
    folder = tmp_path_factory.mktemp("javascript")
    for file in HERE / "package.json", *HERE.glob("*.mjs"):
        shutil.copy(file, folder)
    npm = shutil.which("npm") or pytest.fail("these tests need npm on the PATH", pytrace=False)
    run(npm, "install", "--ignore-scripts", "--no-audit", "--no-fund", cwd=folder)
    return folder


def ask(project, script, data):
    return json.loads(run("node", script, cwd=project, input=json.dumps(data)).splitlines()[-1])


def test_every_schema_of_every_game_and_house_rule_compiles_in_strict_mode(project):
    distinct = {}
    for game in referee.games():
        for house_rules in [], *([rule["name"]] for rule in game["house_rules"]):
            # A house rule may need another.
            with suppress(*[referee.BadSetup] if house_rules else []):
                for name, schema in referee.describe(game["name"], house_rules)["schemas"].items():
                    distinct.setdefault(json.dumps(schema), f"{game['name']} {house_rules} {name}")
    schemas = {name: json.loads(text) for text, name in distinct.items()}
    schemas["lax"] = {"maximum": 1}
    assert list(ask(project, "strict.mjs", schemas)) == ["lax"]


def test_the_openrpc_document_fits_the_meta_schema_and_its_schemas_compile(project):
    document = Client()("rpc.discover")
    assert ask(project, "openrpc.mjs", document) == []
    parts = [part for each in document["methods"] for part in (*each["params"], each["result"])]
    whole = {"anyOf": [part["schema"] for part in parts], "components": document["components"]}
    assert ask(project, "strict.mjs", {"methods": whole}) == {}
    document["methods"][0]["result"]["schema"] = {"type": "text"}
    assert "/methods/0/result/schema/type" in ask(project, "openrpc.mjs", document)


def test_the_manuals_lines_run_under_pyodide_which_judges_every_game_alike(project):
    page = (ROOT / "docs" / "embedding.md").read_text("utf-8")
    words = re.search(r"^pip wheel .*", page, re.MULTILINE)[0].split()
    run(sys.executable, "-m", *(ROOT if word == "." else word for word in words), cwd=project)
    more = """
        const records = JSON.parse((await import("node:fs")).readFileSync(0, "utf8"));
        const place = { action: "place", ship: "destroyer", cells: ["A1", "A2"] };
        const [placed] = data(match.play("red", pyodide.toPy(place)));
        const list = pyodide.globals.get("list");
        const reports = records.map((text) => data(list(referee.check_text(text))));
        console.log(JSON.stringify([placed.cells, match.token("red"), reports]));
    """
    (project / "play.mjs").write_text(listing_of("embedding.md", "play.mjs") + more, "utf-8")
    matches = (referee.start(game["name"], chance=referee.Seeded(1)) for game in referee.games())
    records = [str(play_out(match, Random(1), 30).record()) for match in matches]
    *_, first, last = run("node", "play.mjs", cwd=project, input=json.dumps(records)).splitlines()
    twin = referee.start("battleship")
    twin.play("red", "place destroyer A1 A2")
    reports = [referee.to_data(list(referee.check_text(text))) for text in records]
    assert first == "[ 'K1' ]"
    assert json.loads(last) == [["A1", "A2"], twin.token("red"), reports]
    assert {report["status"] for [report] in reports} == {"valid"}
